// The folder that holds the store, as a whole: no writer may have it open.
import { cpSync, existsSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { UserError } from '../../api/errors.ts';
import { isWithin } from '../../folders/paths.ts';
import { NewerStoreError } from '../../index/errors.ts';
import { readPointer } from '../../index/store/pointer.ts';
import type { Data } from '../data/data.ts';
import { hasRoom } from './disk.ts';

/** A store that is damaged again this soon lies on a failing disk, and rebuilding it would never end. */
const REBUILD_GAP_MS = 3_600_000;

export function mayRebuildUnasked(data: Data): boolean {
  return Date.now() - (data.store.read().rebuilt ?? 0) > REBUILD_GAP_MS;
}

function folderBytes(folder: string): number {
  const sizeOf = (name: string): number => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  return existsSync(folder) ? readdirSync(folder).reduce((sum, name) => sum + sizeOf(name), 0) : 0;
}

function refuseNewer(data: Data): void {
  try {
    readPointer(data.indexFolder());
  } catch (error) {
    if (error instanceof NewerStoreError) throw error;
  }
}

function clear(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}

/**
 * Keeps the store for a bug report, in place of the last one, unless the new one needs the room. It was found
 * `damaged`, or the user asked.
 */
export function setAside(data: Data, damaged: boolean, reserveBytes: number): void {
  refuseNewer(data);
  const aside = data.damagedFolder();
  clear(aside);
  if (existsSync(data.indexFolder())) {
    renameSync(data.indexFolder(), aside);
    if (!hasRoom(aside, folderBytes(aside) + reserveBytes)) clear(aside);
  }
  data.store.change(({ generation }) => ({ generation: generation + 1, rebuilt: damaged ? Date.now() : undefined }));
}

/** Throws unless the index can move to this setting, and gives the setting to store. */
export function checkIndexFolder(data: Data, chosen: string, reserveBytes: number): string {
  if (chosen && !(isAbsolute(chosen) && statSync(chosen, { throwIfNoEntry: false })?.isDirectory())) {
    throw new UserError(`${chosen} is not a folder. Give the full path of a folder that exists.`);
  }
  const setting = chosen && realpathSync(chosen);
  const from = data.indexFolder();
  const to = data.indexFolder(setting);
  if (to === from) return setting;
  if (isWithin(to, from)) throw new UserError('The index cannot be moved into itself.');
  if (setting && existsSync(to)) throw new UserError(`${to} exists already. Remove it, or choose another folder.`);
  if (!hasRoom(setting || data.folder, folderBytes(from) + reserveBytes)) {
    throw new UserError(`There is not enough room in ${setting || data.folder} for the index.`);
  }
  return setting;
}

/** A crash at any point leaves a whole store where the settings say. */
export function moveIndex(data: Data, indexFolder: string): void {
  refuseNewer(data);
  const from = data.indexFolder();
  const damaged = data.damagedFolder();
  const to = data.indexFolder(indexFolder);
  const copy = `${to}-moving`;
  if (existsSync(from)) {
    try {
      clear(copy);
      cpSync(from, copy, { recursive: true, filter: (path) => !path.endsWith('.mdb-lock') });
      clear(to);
      renameSync(copy, to);
    } catch (error) {
      clear(copy);
      throw new UserError(`The index could not be copied to ${to} (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
  data.settings.change(() => ({ indexFolder }));
  clear(from);
  clear(damaged);
}
