import { app, type BrowserWindow, screen, type WebContents } from 'electron';
import type { Command } from '../../core/api/shell.ts';
import type { Launch } from '../arguments.ts';
import type { EngineSupervisor } from '../engine/supervisor.ts';
import { resourceFile } from '../paths.ts';
import { progressOf } from '../system/summary.ts';
import { AppWindow } from './app-window.ts';
import { placeOnScreen, recall, remember } from './remembered.ts';

const MAIN_SIZE = { width: 1180, height: 780 };
const MAIN_MINIMUM = { minWidth: 700, minHeight: 480 };
const LAUNCHER_SIZE = { width: 680, height: 440 };

/** The main window and the launcher. Each is made when first wanted, and the main one goes when it is closed. */
export class Windows {
  private main?: AppWindow;
  private launcher?: AppWindow;

  constructor(private readonly engine: EngineSupervisor) {
    engine.on('state', (state) => {
      for (const open of this.open()) open.send('engine', state);
    });
    engine.on('status', (status) => {
      for (const open of this.open()) open.status(status);
      this.main?.window.setProgressBar(progressOf(status));
    });
  }

  /** The app's window that shows these contents, if any does. */
  holding(contents: WebContents): BrowserWindow | undefined {
    return this.open().find(({ window }) => window.webContents === contents)?.window;
  }

  launch({ show, query }: Launch): void {
    if (show === 'window') this.showMain();
    else if (show === 'launcher') this.showLauncher(query);
  }

  showMain(command?: Command): void {
    this.launcher?.window.hide();
    this.main ??= this.createMain();
    const { window } = this.main;
    if (window.isMinimized()) window.restore();
    window.show();
    if (command) this.main.command(command);
  }

  /** Opens over whatever is in front, on the screen that has the pointer. */
  showLauncher(query?: string): void {
    this.launcher ??= this.createLauncher();
    const { x, y, width, height } = screen.getDisplayNearestPoint(screen.getCursorScreenPoint()).workArea;
    this.launcher.window.setBounds({
      ...LAUNCHER_SIZE,
      x: x + Math.round((width - LAUNCHER_SIZE.width) / 2),
      y: y + Math.round((height - LAUNCHER_SIZE.height) / 3),
    });
    this.launcher.window.show();
    this.launcher.window.focus();
    this.launcher.command({ name: 'search', query });
  }

  hideLauncher(): void {
    this.launcher?.window.hide();
  }

  toggleLauncher(): void {
    if (this.launcher?.window.isVisible()) this.hideLauncher();
    else this.showLauncher();
  }

  private open(): AppWindow[] {
    return [this.main, this.launcher].filter((open) => open !== undefined);
  }

  private createMain(): AppWindow {
    const { bounds, maximized } = recall();
    const areas = screen.getAllDisplays().map(({ workArea }) => workArea);
    const main = new AppWindow(this.engine, '', {
      ...MAIN_SIZE,
      ...MAIN_MINIMUM,
      ...placeOnScreen(bounds, areas),
      // Elsewhere the icon is the package's.
      ...(process.platform === 'linux' || !app.isPackaged ? { icon: resourceFile('window.png') } : {}),
      autoHideMenuBar: true,
    });
    const { window } = main;
    if (maximized) window.maximize();
    window.on('close', () => remember({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
    window.on('closed', () => {
      this.main = undefined;
    });
    return main;
  }

  private createLauncher(): AppWindow {
    const launcher = new AppWindow(this.engine, '#launcher', {
      ...LAUNCHER_SIZE,
      show: false,
      frame: false,
      resizable: false,
      fullscreenable: false,
      skipTaskbar: true,
      alwaysOnTop: true,
      // A macOS panel floats over full-screen apps, and gives the focus back when it hides.
      type: process.platform === 'darwin' ? 'panel' : undefined,
    });
    launcher.window.on('blur', () => this.hideLauncher());
    launcher.window.on('closed', () => {
      this.launcher = undefined;
    });
    return launcher;
  }
}
