import { chmodSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { UserError } from '../../api/errors.ts';

const OWNER_ONLY = 0o700;
/** Marks a folder that everyone shares, such as /tmp. */
const STICKY = 0o1000;
/** Either shows that a folder is Dowser's. */
const SIGNS_OF_USE = ['writer.lock', 'sources.json'];
/** Dowser deletes these when it sees fit. */
const DISPOSABLE = ['index', 'index-damaged', 'reading', 'spare'];

/** Where Dowser keeps everything, given what `--data` said. */
export function dataFolder(chosen?: string): string {
  return resolve(chosen || process.env.DOWSER_DATA || envPaths('dowser', { suffix: '' }).data);
}

function isEmptyFolder(path: string): boolean {
  try {
    return readdirSync(path).length === 0;
  } catch {
    return false;
  }
}

/** Throws if using this folder for the first time would cost the user something that is in it. */
export function checkDataFolder(folder: string): void {
  const holds = (name: string): boolean => existsSync(join(folder, name));
  const clash = DISPOSABLE.find((name) => holds(name) && !isEmptyFolder(join(folder, name)));
  // In this order, since another process may be starting to use it, and makes its lock first.
  if (SIGNS_OF_USE.some(holds) || !existsSync(folder)) return;
  const shared = statSync(folder).mode & STICKY;
  if (!clash && !shared) return;
  const reason = clash ? `it would replace "${clash}" there` : 'other users share it';
  throw new UserError(`Dowser cannot keep its data in ${folder}, since ${reason}. Name a new or empty folder.`);
}

export function makePrivateFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY });
    chmodSync(folder, OWNER_ONLY);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Dowser cannot keep its data in ${folder} (${code}). Choose a folder of your own.`);
  }
}
