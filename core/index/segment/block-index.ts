import type { DictionaryLayout } from './layout.ts';
import type { Mirror } from './mirror.ts';

/** For each block, and for their end, two u32: where its first key starts, and where it does. */
const ROW_BYTES = 8;
const SEARCHES_WITHOUT_RANGES = 32;

/** Negative, zero or positive as the bytes sort before, start with, or sort after the prefix. */
export function compareToPrefix(bytes: Uint8Array, start: number, end: number, prefix: string): number {
  const length = Math.min(end - start, prefix.length);
  for (let i = 0; i < length; i++) {
    const difference = bytes[start + i] - prefix.charCodeAt(i);
    if (difference !== 0) return difference;
  }
  return length - prefix.length;
}

/** Finds a dictionary's blocks by their first keys. Keys are given with one character for each byte. */
export class BlockIndex {
  readonly count: number;
  private readonly keys: number;
  private readonly rows: number;
  /** For the first two bytes of keys that were asked for, the blocks that they can be in. */
  private readonly ranges = new Map<number, [first: number, last: number]>();
  private searches = 0;

  constructor({ firstKeys, starts }: DictionaryLayout) {
    this.keys = firstKeys[0];
    this.rows = starts[0];
    this.count = (starts[1] - starts[0]) / ROW_BYTES - 1;
  }

  offsetOf(mirror: Mirror, block: number): number {
    const row = this.rows + block * ROW_BYTES;
    mirror.need(row, row + ROW_BYTES);
    return mirror.block.words[(row >> 2) + 1];
  }

  /** Negative, zero or positive as the block's first key sorts before, starts with, or sorts after the prefix. */
  compare(mirror: Mirror, block: number, prefix: string): number {
    this.load(mirror, block, block);
    return compareToPrefix(mirror.block.bytes, this.keyAt(mirror, block), this.keyAt(mirror, block + 1), prefix);
  }

  /** The last block whose first key is not after `target`. */
  blockOf(mirror: Mirror, target: string): number {
    const lead = ((target.charCodeAt(0) || 0) << 8) | (target.charCodeAt(1) || 0);
    let range = this.ranges.get(lead);
    // Finding a range takes two searches, which only a run of queries repays.
    if (range === undefined && this.searches++ < SEARCHES_WITHOUT_RANGES)
      return this.search(mirror, target, 0, this.count - 1, false);
    if (range === undefined) {
      const start = target.slice(0, 2);
      range = [
        this.search(mirror, start, 0, this.count - 1, false),
        this.search(mirror, `${start}\xff`, 0, this.count - 1, false),
      ];
      this.ranges.set(lead, range);
    }
    this.load(mirror, range[0], range[1]);
    return this.search(mirror, target, range[0], range[1], true);
  }

  private search(mirror: Mirror, target: string, first: number, last: number, isLoaded: boolean): number {
    let low = first;
    let high = last;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (!isLoaded) this.load(mirror, middle, middle);
      const start = this.keyAt(mirror, middle);
      const end = this.keyAt(mirror, middle + 1);
      const order = compareToPrefix(mirror.block.bytes, start, end, target);
      if (order < 0 || (order === 0 && end - start === target.length)) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private keyAt(mirror: Mirror, block: number): number {
    return this.keys + mirror.block.words[(this.rows + block * ROW_BYTES) >> 2];
  }

  private load(mirror: Mirror, first: number, last: number): void {
    mirror.need(this.rows + first * ROW_BYTES, this.rows + (last + 2) * ROW_BYTES);
    mirror.need(this.keyAt(mirror, first), this.keyAt(mirror, last + 1));
  }
}
