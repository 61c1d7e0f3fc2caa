import { statfsSync } from 'node:fs';
import { UserError } from '../../api/errors.ts';

/** With less than this free, a write that failed is put down to the lack of it. */
const LAST_BYTES = 2 ** 20;

const CONSEQUENCES = {
  index: 'indexing has stopped. Free some space, or remove a source; search still works.',
  compact:
    'deleted text is out of the results but cannot be cleared from the disk yet. Free some space, or rebuild the ' +
    'index (dowser check --rebuild), which frees all of its space first.',
};

export class DiskFullError extends UserError {
  constructor(folder: string, work: keyof typeof CONSEQUENCES = 'index') {
    super(`The disk that holds ${folder} is nearly full, so ${CONSEQUENCES[work]}`);
  }
}

export function hasRoom(folder: string, bytes: number): boolean {
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some file systems report no sizes at all.
  return blocks === 0 || bavail * bsize >= bytes;
}

/** Whether the system or LMDB refused a write to this folder for want of space. */
export function isOutOfSpace(error: unknown, folder: string): boolean {
  if (!(error instanceof Error)) return false;
  if (/ENOSPC|EDQUOT|EFBIG|No space left|not enough space|quota exceeded|File too large/i.test(error.message))
    return true;
  // This is what LMDB makes of a write that only partly fitted.
  return /Input\/output error/i.test(error.message) && !hasRoom(folder, LAST_BYTES);
}
