import { sep } from 'node:path';

/** A folder's path with one separator at its end: what the paths inside it start with. */
export function asFolder(path: string): string {
  return path.endsWith(sep) ? path : path + sep;
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(asFolder(folder));
}
