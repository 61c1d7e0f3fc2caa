import { readFileSync } from 'node:fs';
import { statfs } from 'node:fs/promises';

/** Editors and sync clients need watches too. */
const SHARE = 0.25;

/** How many more folders may be watched, by all sources together. */
export interface WatchBudget {
  left: number;
}

export function systemWatchBudget(): number {
  try {
    return Math.floor(Number(readFileSync('/proc/sys/fs/inotify/max_user_watches', 'utf8')) * SHARE);
  } catch {
    // macOS and Windows watch a whole tree with one handle.
    return Number.POSITIVE_INFINITY;
  }
}

/** From statfs(2) on Linux: NFS, SMB, SMB2, CIFS, AFS, Ceph, 9P and FUSE. */
const REMOTE_FILE_SYSTEMS = new Set([
  0x6969, 0x517b, 0xfe534d42, 0xff534d42, 0x5346414f, 0xc36400, 0x1021997, 0x65735546,
]);

/** Whether other machines may change this path, of which no watch hears. */
export async function isNetworkShare(path: string): Promise<boolean> {
  if (process.platform === 'win32') return path.startsWith('\\\\');
  if (process.platform === 'darwin') return path.startsWith('/Volumes/');
  return statfs(path).then(
    ({ type }) => REMOTE_FILE_SYSTEMS.has(type),
    () => false,
  );
}
