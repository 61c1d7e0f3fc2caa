import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from './statistics.ts';

/** The regular files below a folder, in order. Links are not followed. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesUnder(path);
      return entry.isFile() ? [path] : [];
    })
    .sort();
}

export function megabytesUnder(folder: string): number {
  return sum(filesUnder(folder).map((file) => statSync(file).size)) / 1e6;
}
