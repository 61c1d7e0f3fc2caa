import { decode, isPlainUtf8, isWide, withoutBom } from '../decode.ts';
import { typeOf } from '../formats.ts';
import { LIMITS } from '../limits.ts';
import { DAMAGED } from '../problems.ts';
import type { Source } from '../source.ts';
import { plainLines } from '../tidy.ts';
import type { Reading } from '../types.ts';

const BACKSPACE = 8;
const FORM_FEED = 12;
const CARRIAGE_RETURN = 13;
const ESCAPE = 27;
/** Random bytes have five times this share of control codes; a log with a stray zero has far less. */
const BINARY_SHARE = 0.02;

function isBinary(head: Buffer): boolean {
  if (!head.includes(0) && isPlainUtf8(head)) return false;
  let controls = 0;
  for (const byte of head) if (byte < BACKSPACE || (byte > CARRIAGE_RETURN && byte < ESCAPE)) controls++;
  return controls > 1 + head.length * BINARY_SHARE && !isWide(head);
}

export async function readText(source: Source, markup = false): Promise<string> {
  return plainLines(decode(await source.bytes(LIMITS.textBytes), { contentType: source.contentType, markup }));
}

export async function read(source: Source): Promise<Reading> {
  const named = typeOf(source.name);
  if (isBinary(source.head)) return named === 'other' ? {} : { problem: DAMAGED };
  const bytes = await source.bytes(LIMITS.textBytes);
  const ready = isPlainUtf8(bytes) && !bytes.includes(CARRIAGE_RETURN) && !bytes.includes(FORM_FEED);
  const text = ready ? withoutBom(bytes) : plainLines(decode(bytes, source));
  if (named !== 'other' || source.contentType) return { type: named === 'other' ? 'text' : named, text, unit: 'line' };
  const isScript = bytes[0] === 0x23 && bytes[1] === 0x21;
  return { type: isScript || /^(gnu)?makefile|^dockerfile/i.test(source.name) ? 'code' : 'text', text, unit: 'line' };
}
