import { chmodSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { UserError } from '../../api/errors.ts';

const OWNER_ONLY = 0o700;

/** Where Dowser keeps everything, given what `--data` said. */
export function dataFolder(chosen?: string): string {
  return resolve(chosen || process.env.DOWSER_DATA || envPaths('dowser', { suffix: '' }).data);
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
