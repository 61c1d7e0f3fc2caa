import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { decode } from '../core/extract/decode.ts';

/** The lines of a text file in any encoding. For `-`, those of standard input as they arrive. */
export async function* linesOf(path: string): AsyncIterable<string> {
  if (path === '-') return yield* createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY });
  const lines = decode(await readFile(path)).split(/\r\n?|\n/);
  yield* lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}
