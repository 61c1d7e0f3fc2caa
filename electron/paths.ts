import { join } from 'node:path';
import { app } from 'electron';

/** What starts the app again. An AppImage's own executable is on a mount that ends with it. */
export const appExecutable = process.env.APPIMAGE ?? process.execPath;

export function builtFile(...path: string[]): string {
  return join(app.getAppPath(), 'dist', ...path);
}

export function resourceFile(name: string): string {
  return join(app.getAppPath(), 'resources', name);
}

/** The app's own part of the data folder: Chromium's profile, the window's place, site sessions. */
export function profileFile(...path: string[]): string {
  return join(app.getPath('userData'), ...path);
}
