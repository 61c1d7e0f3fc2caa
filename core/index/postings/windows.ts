// Reads one window, which is at `start` in the block.
import { lowestBit, popcount } from '../../text/bits.ts';
import type { Block } from '../segment/scratch.ts';
import { BITMAP_BYTES, CODE_BITS, CODE_MASK, WINDOW_WORDS } from './layout.ts';

const CODES_A_WORD = 32 / CODE_BITS;
const EVERY_BYTE = 0x01010101;
const LOW_CODES = CODE_MASK * EVERY_BYTE;
const CARRIES = (CODE_MASK + 1) * EVERY_BYTE;

export function codeAt(bytes: Uint8Array, codes: number, rank: number): number {
  return (bytes[codes + (rank >> 1)] >> ((rank & 1) * CODE_BITS)) & CODE_MASK;
}

function isIn(mask: Int32Array, posting: number): number {
  const slot = posting >> CODE_BITS;
  return (mask[slot >> 5] >> slot) & 1;
}

/** Each posting is written, and kept by moving on, which spares a branch that cannot be predicted. */
export function collectSparse(
  { halves }: Block,
  start: number,
  count: number,
  leastCode: number,
  mask: Int32Array,
  out: Int32Array,
): number {
  let length = 0;
  for (let at = start >> 1, end = at + count; at < end; at++) {
    const posting = halves[at];
    out[length] = posting;
    length += leastCode > 1 ? (leastCode - 1 - (posting & CODE_MASK)) >>> 31 : isIn(mask, posting);
  }
  if (leastCode === 1) return length;
  // Few have a high code, so only those are looked for in the mask.
  let kept = 0;
  for (let i = 0; i < length; i++) {
    out[kept] = out[i];
    kept += isIn(mask, out[i]);
  }
  return kept;
}

export function collectDense({ bytes, words }: Block, start: number, mask: Int32Array, out: Int32Array): number {
  const codes = start + BITMAP_BYTES;
  let kept = 0;
  for (let i = 0, before = 0; i < WINDOW_WORDS; i++) {
    const all = words[(start >> 2) + i];
    for (let word = all & mask[i]; word !== 0; word &= word - 1) {
      const bit = lowestBit(word);
      out[kept++] = (((i << 5) | bit) << CODE_BITS) | codeAt(bytes, codes, before + popcount(all & ~(-1 << bit)));
    }
    before += popcount(all);
  }
  return kept;
}

/** Most codes are 1, so this tests eight at a time, and looks in the bitmap only for those that are high enough. */
export function collectFrequent(
  { words }: Block,
  start: number,
  count: number,
  leastCode: number,
  mask: Int32Array,
  out: Int32Array,
): number {
  const bitmap = start >> 2;
  // Added to a code that is high enough, this carries into the next bit.
  const lift = (CODE_MASK + 1 - leastCode) * EVERY_BYTE;
  let kept = 0;
  let at = 0;
  let before = 0;
  let through = popcount(words[bitmap]);
  for (let first = 0, next = bitmap + WINDOW_WORDS; first < count; first += CODES_A_WORD) {
    const codes = words[next++];
    const even = ((codes & LOW_CODES) + lift) & CARRIES;
    const odd = (((codes >>> CODE_BITS) & LOW_CODES) + lift) & CARRIES;
    for (let high = (even >> CODE_BITS) | odd; high !== 0; high &= high - 1) {
      const shift = lowestBit(high);
      const rank = first + (shift >> 2);
      while (through <= rank && at < WINDOW_WORDS - 1) {
        before = through;
        through += popcount(words[bitmap + ++at]);
      }
      let word = words[bitmap + at];
      for (let skipped = before; skipped < rank && word !== 0; skipped++) word &= word - 1;
      if (word & -word & mask[at])
        out[kept++] = (((at << 5) | lowestBit(word)) << CODE_BITS) | ((codes >>> shift) & CODE_MASK);
    }
  }
  return kept;
}
