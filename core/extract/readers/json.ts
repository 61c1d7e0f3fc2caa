import type { Source } from '../source.ts';
import type { Reading } from '../types.ts';
import { readText } from './text.ts';

function withoutEscape(sequence: string): string {
  const character = sequence.length > 2 ? String.fromCharCode(Number.parseInt(sequence.slice(2), 16)) : sequence[1];
  return character < ' ' || /^\\[bfnrt]/.test(sequence) ? ' ' : character;
}

/** The file as written, but for its escapes, which would hide the words in `caf\u00e9` and `one\ntwo`. */
export async function read(source: Source): Promise<Reading> {
  return { text: (await readText(source)).replace(/\\(?:u[\da-fA-F]{4}|[bfnrt"/\\])/g, withoutEscape), unit: 'line' };
}
