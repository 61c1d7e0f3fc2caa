// Where a batch's documents come from.
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { decode } from '../../core/extract/decode.ts';
import { plainMessage } from '../exit.ts';

export type Found = { location: string; text: string } | { location: string; problem: string };

const TEXT_FILE = /\.te?xt$/i;

/** A file whatever its name, or the text files below a folder. Locations start with the path just as it was given. */
export function* textFiles(location: string, above: string[] = []): Iterable<Found> {
  const wanted = above.length === 0 || TEXT_FILE.test(location);
  try {
    const stats = statSync(location);
    if (stats.isDirectory()) {
      const real = realpathSync(location);
      if (above.includes(real)) return;
      const folder = location.endsWith(sep) || location.endsWith('/') ? location : location + sep;
      for (const name of readdirSync(location).sort()) yield* textFiles(folder + name, [...above, real]);
    } else if (wanted && (stats.isFile() || above.length === 0))
      yield { location, text: decode(readFileSync(location)) };
  } catch (error) {
    if (above.length === 0) throw error;
    const failure = error as NodeJS.ErrnoException;
    if (wanted || failure.code !== 'ENOENT') yield { location, problem: plainMessage(failure, '') };
  }
}
