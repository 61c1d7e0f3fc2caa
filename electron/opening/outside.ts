// The two ways in which the app hands something to another program.
import { join } from 'node:path';
import { shell } from 'electron';
import { UserError } from '../../core/api/errors.ts';
import { isWebUrl } from '../security/urls.ts';

export async function openLink(url: string): Promise<void> {
  if (!isWebUrl(url)) throw new UserError('Dowser opens only http and https links.');
  await shell.openExternal(new URL(url).href);
}

export async function openPath(path: string): Promise<void> {
  const opening = shell.openPath(path);
  // On Linux the promise never settles: Electron starts xdg-open and does not wait for it.
  const failure = process.platform === 'linux' ? '' : await opening;
  if (failure) throw new UserError(`${path} could not be opened: ${failure}`);
}

export function showLogs(data: string): Promise<void> {
  return openPath(join(data, 'logs'));
}
