import { statfsSync } from 'node:fs';
import { UserError } from '../../api/errors.ts';

export class DiskFullError extends UserError {
  constructor(folder: string, work: 'index' | 'compact' = 'index') {
    const result = work === 'index' ? 'indexing has stopped' : 'deleted text cannot be cleared from it yet';
    super(`The disk that holds ${folder} is nearly full, so ${result}. Free some space; search still works.`);
  }
}

export function hasRoom(folder: string, bytes: number): boolean {
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some file systems report no sizes at all.
  return blocks === 0 || bavail * bsize >= bytes;
}

/** Whether the system or LMDB refused a write for want of space. */
export function isOutOfSpace(error: unknown): boolean {
  return (
    error instanceof Error && /ENOSPC|EDQUOT|EFBIG|No space left|quota exceeded|File too large/i.test(error.message)
  );
}
