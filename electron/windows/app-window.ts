import { BrowserWindow, type BrowserWindowConstructorOptions, nativeTheme } from 'electron';
import type { Command } from '../../core/api/shell.ts';
import type { Status } from '../../core/api/status.ts';
import type { WindowEvents } from '../channels.ts';
import type { EngineSupervisor } from '../engine/supervisor.ts';
import { builtFile } from '../paths.ts';
import { SAFE_PREFERENCES } from '../security/guards.ts';
import { PAGE_URL } from '../security/protocol.ts';
import { addEditMenu } from '../system/menu.ts';

/** The page's own, so that nothing flashes before it paints. */
const BACKGROUND = { light: '#f7f8f8', dark: '#16191b' };
/** A page that dies again this soon would only go round and round. */
const RELOAD_GAP_MS = 5_000;

/** A window that shows the app's page and keeps it told about the engine. */
export class AppWindow {
  readonly window: BrowserWindow;
  private loaded = false;
  private commands: Command[] = [];
  private unseen?: Status;
  private lastCrash = 0;

  constructor(engine: EngineSupervisor, hash: string, options: BrowserWindowConstructorOptions) {
    this.window = new BrowserWindow({
      title: 'Dowser',
      backgroundColor: nativeTheme.shouldUseDarkColors ? BACKGROUND.dark : BACKGROUND.light,
      webPreferences: { ...SAFE_PREFERENCES, preload: builtFile('preload.cjs'), v8CacheOptions: 'bypassHeatCheck' },
      ...options,
    });
    const contents = this.window.webContents;
    // It rejects when the window closes first.
    this.window.loadURL(PAGE_URL + hash).catch(() => {});
    addEditMenu(this.window);

    contents.on('dom-ready', () => {
      this.loaded = true;
      this.send('engine', engine.state);
      for (const command of this.commands.splice(0)) this.send('command', command);
    });
    contents.on('render-process-gone', () => this.recover());
    this.window.on('show', () => this.catchUp()).on('restore', () => this.catchUp());
  }

  command(command: Command): void {
    if (this.loaded) this.send('command', command);
    else this.commands.push(command);
  }

  /** A hidden window would search again at each change, for nobody. */
  status(status: Status): void {
    this.unseen = status;
    if (this.window.isVisible() && !this.window.isMinimized()) this.catchUp();
  }

  send<Name extends keyof WindowEvents>(name: Name, value: WindowEvents[Name]): void {
    if (!this.window.webContents.isDestroyed()) this.window.webContents.send(name, value);
  }

  private catchUp(): void {
    if (this.unseen) this.send('status', this.unseen);
    this.unseen = undefined;
  }

  private recover(): void {
    this.loaded = false;
    const again = Date.now() - this.lastCrash < RELOAD_GAP_MS;
    this.lastCrash = Date.now();
    // Loading from inside the event is not safe: Chromium is still taking the page down.
    setImmediate(() => {
      if (this.window.isDestroyed()) return;
      if (again) this.window.close();
      else this.window.reload();
    });
  }
}
