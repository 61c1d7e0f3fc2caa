import { join } from 'node:path';
import { app, dialog, Menu } from 'electron';
import { dataFolder, makePrivateFolder } from '../core/engine/data/folder.ts';
import { openLog } from '../core/engine/data/log.ts';
import type { Launch } from './arguments.ts';
import { EngineSupervisor } from './engine/supervisor.ts';
import { openGateway } from './gateway/gateway.ts';
import { removeCopies } from './opening/copies.ts';
import { guardAppSession, guardEverything } from './security/guards.ts';
import { registerScheme, serveWindow } from './security/protocol.ts';
import { browserServices } from './sites/browser-services.ts';
import { SiteSessions } from './sites/sessions.ts';
import { reportBattery } from './system/battery.ts';
import { installMenu } from './system/menu.ts';
import { Preferences } from './system/preferences.ts';
import { showTray } from './system/tray.ts';
import { Windows } from './windows/windows.ts';

/** The window and its first results come before the rest of the desktop. */
const DESKTOP_AFTER_MS = 1_000;
const LINUX_FEATURES = [
  // Wayland has no global shortcuts but through the desktop's portal.
  'GlobalShortcutsPortal',
  // Chromium's network code has no sandbox here, and few sites need it, so it is not worth a process at every start.
  'NetworkServiceInProcess2',
];

export function start(launch: Launch): void {
  run(launch).catch((error) => {
    console.error(error);
    dialog.showErrorBox('Dowser cannot start', error.message);
    app.exit(1);
  });
}

async function run(launch: Launch): Promise<void> {
  const data = dataFolder(launch.data);
  const profile = join(data, 'desktop');
  makePrivateFolder(profile);
  // The lock lives in the profile, so there is one app for each data folder.
  app.setPath('userData', profile);
  if (!app.requestSingleInstanceLock(launch)) return app.exit();

  const log = openLog(data, 'app');
  log.info(`Dowser ${app.getVersion()} started on Electron ${process.versions.electron}, ${process.platform}`);
  process.on('unhandledRejection', (error) => log.error('Unhandled in the main process', error));

  // `dowser open` may have left this, and it would break any Electron program that a result opens in.
  delete process.env.ELECTRON_NO_ASAR;
  if (process.platform === 'linux') app.commandLine.appendSwitch('enable-features', LINUX_FEATURES.join());
  registerScheme();
  guardEverything();
  // Electron would build a menu of its own first.
  Menu.setApplicationMenu(null);
  await app.whenReady();

  // The engine takes longest to start, so it goes first.
  const sites = new SiteSessions();
  const engine = new EngineSupervisor(data, browserServices(sites), log);
  guardAppSession();
  serveWindow();
  const windows = new Windows(engine);
  const preferences = new Preferences(engine, windows, data);
  openGateway({ data, engine, windows, preferences, sites });
  windows.launch(launch);
  removeCopies();
  engine.on('status', ({ sources }) => sites.keepOnly(sources.map(({ id }) => id)).catch(console.error));

  // Only macOS shows the menu bar unasked, and needs it for pasting.
  const showsMenu = process.platform === 'darwin';
  if (showsMenu) installMenu(windows, data);
  const later = setTimeout(() => {
    if (!showsMenu) installMenu(windows, data);
    preferences.follow();
    showTray(engine, windows);
    reportBattery(engine);
  }, DESKTOP_AFTER_MS);

  app.on('second-instance', (_event, _argv, _folder, again) => windows.launch(again as Launch));
  app.on('activate', () => windows.showMain());
  // Listening is what keeps the app in the tray when its last window closes.
  app.on('window-all-closed', () => {});
  app.once('will-quit', (event) => {
    event.preventDefault();
    clearTimeout(later);
    void Promise.allSettled([engine.stop(), sites.save(), removeCopies()]).then(() => app.quit());
  });
}
