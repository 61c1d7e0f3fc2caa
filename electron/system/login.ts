import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { appExecutable } from '../paths.ts';
import { autostartEntry } from './autostart-entry.ts';

export async function setStartAtLogin(on: boolean, data: string): Promise<void> {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), '--hidden', `--data=${data}`];
  if (process.platform !== 'linux') {
    // Windows joins the arguments with spaces, and macOS takes none.
    return app.setLoginItemSettings({ openAtLogin: on, path: appExecutable, args: args.map((arg) => `"${arg}"`) });
  }
  // Electron has no login items on Linux, where desktops follow freedesktop.org's Autostart specification.
  const file = join(app.getPath('appData'), 'autostart', 'dowser.desktop');
  if (!on) return rm(file, { force: true });
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, autostartEntry([appExecutable, ...args]));
}
