// Removing a source has to write before it can free anything, so Dowser keeps a little of the disk for that day.
import { randomBytes } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Data } from '../data/data.ts';
import { hasRoom } from './disk.ts';

const SPARE_BYTES = 2 ** 20;

/** The index may lie on another disk than the list of sources. */
function places(data: Data): string[] {
  const folders = data.settings.read().indexFolder ? [data.folder, data.indexFolder()] : [data.folder];
  return folders.filter((folder) => existsSync(folder));
}

export function keepSpare(data: Data): void {
  for (const folder of places(data)) {
    const path = join(folder, 'spare');
    // Random, since a file system that compresses would keep no room for zeros.
    if (!existsSync(path) && hasRoom(folder, 4 * SPARE_BYTES))
      writeFileSync(path, randomBytes(SPARE_BYTES), { mode: 0o600 });
  }
}

/** Gives the room back on each disk that has next to none. */
export function freeSpare(data: Data): void {
  for (const folder of places(data)) if (!hasRoom(folder, SPARE_BYTES)) rmSync(join(folder, 'spare'), { force: true });
}
