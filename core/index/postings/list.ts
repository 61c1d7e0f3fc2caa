import { popcount } from '../../text/bits.ts';
import { type Bitset, setBit } from '../bitset.ts';
import { DamagedStoreError } from '../errors.ts';
import type { TermEntry } from '../segment/dictionary.ts';
import type { Mirror } from '../segment/mirror.ts';
import { type Block, blockFor } from '../segment/scratch.ts';
import type { Segment } from '../segment/segment.ts';
import {
  BITMAP_BYTES,
  CODE_BITS,
  CODE_MASK,
  DENSE_WINDOW,
  HEAD_BYTES,
  type Impacts,
  LONG_LIST,
  RANK,
  ROW,
  SHORTEST,
  START,
  WINDOW_ENTRY_BYTES,
  WINDOW_MASK,
  WINDOW_SHIFT,
  WINDOW_SIZE,
  WINDOW_WORDS,
  windowBytes,
  windowStart,
} from './layout.ts';
import { Peaks } from './peaks.ts';
import type { Postings } from './postings.ts';
import { codeAt, collectDense, collectFrequent, collectSparse } from './windows.ts';

/** Fills `out` with a short list's postings, each `document << CODE_BITS | count code`, and gives how many. */
export function decodeShort(mirror: Mirror, entry: TermEntry, out: Int32Array): number {
  const reader = mirror.readerAt(entry.postingsStart, entry.postingsEnd);
  const { bytes } = reader;
  const { documents } = entry;
  for (let i = 0, doc = 0; i < documents; i++) {
    const gap = reader.varint();
    doc += gap >> 1;
    // The code follows only if it is above 1; reading it either way spares a branch.
    const many = gap & 1;
    out[i] = (doc << CODE_BITS) | ((bytes[reader.at] & CODE_MASK & -many) + 1 - many);
    reader.at += many;
  }
  return documents;
}

const decoded = new Int32Array(LONG_LIST);

/** One stored list. A long one reads its windows on demand; a short one is decoded into sparse windows at once. */
export class PostingList implements Postings {
  private readonly table: Int32Array;
  private readonly rows: number;
  // Where `rankOf` last counted to, since it is mostly asked in rising order.
  private rankWindow = -1;
  private rankWord = 0;
  private rankCount = 0;

  private constructor(
    private readonly windows: number,
    private readonly block: Block,
    private readonly mirror: Mirror | undefined,
    /** A short list has none. */
    private readonly peaks?: Peaks,
  ) {
    const tableBlock = blockFor(windows * ROW * 4);
    this.table = tableBlock.words;
    this.rows = tableBlock.take(windows * ROW * 4) >> 2;
    for (let window = 0; window < windows; window++) this.table[this.rows + window * ROW] = 0;
  }

  static open(segment: Segment, entry: TermEntry): PostingList {
    const { mirror } = segment;
    if (entry.documents >= LONG_LIST) return PostingList.openLong(segment, mirror, entry.postingsStart);
    return PostingList.of(segment, decoded, decodeShort(mirror, entry, decoded));
  }

  private static of(segment: Segment, postings: Int32Array, count: number): PostingList {
    const block = blockFor(count * 2);
    const start = block.take(count * 2);
    const list = new PostingList(segment.windows, block, undefined);
    const { table, rows } = list;
    for (let i = 0; i < count; i++) {
      const window = postings[i] >>> (WINDOW_SHIFT + CODE_BITS);
      if (window >= segment.windows) throw new DamagedStoreError('a list of documents cannot be read');
      const row = rows + window * ROW;
      if (table[row]++ === 0) {
        table[row + START] = start + i * 2;
        table[row + RANK] = i;
        table[row + SHORTEST] = 0;
      }
      block.halves[(start >> 1) + i] = postings[i];
    }
    return list;
  }

  private static openLong(segment: Segment, mirror: Mirror, directory: number): PostingList {
    const { bytes, view } = mirror.block;
    mirror.need(directory, directory + HEAD_BYTES);
    const peaksStart = directory + HEAD_BYTES + bytes[directory] * WINDOW_ENTRY_BYTES;
    const peaksEnd = peaksStart + (bytes[directory + 1] | (bytes[directory + 2] << 8));
    mirror.need(directory, peaksEnd);
    const { windows } = segment;
    const list = new PostingList(windows, mirror.block, mirror, new Peaks(bytes, peaksStart, peaksEnd));
    const { table, rows } = list;
    for (let at = directory + HEAD_BYTES, start = peaksEnd, rank = 0; at < peaksStart; at += WINDOW_ENTRY_BYTES) {
      const entry = view.getInt32(at, true);
      const window = entry & 0xff;
      const count = entry >>> 16;
      if (window >= windows || count > WINDOW_SIZE) throw new DamagedStoreError('a list of documents cannot be read');
      const row = rows + window * ROW;
      start = windowStart(start, count);
      table[row] = count;
      table[row + START] = start;
      table[row + RANK] = rank;
      table[row + SHORTEST] = (entry >> 8) & 0xff;
      start += windowBytes(count);
      rank += count;
    }
    return list;
  }

  count(window: number): number {
    return this.table[this.rows + window * ROW];
  }

  reachedBy(count: number, impacts: Impacts): number {
    return this.peaks?.reachedBy(count, impacts) ?? 0;
  }

  raisePeaks(impacts: Impacts, lengths: Uint8Array, least: number, best: Int32Array, at: number): void {
    if (this.peaks) {
      this.peaks.raise(impacts, least, best, at);
      return;
    }
    const { halves } = this.block;
    const { table, windows } = this;
    for (let window = 0, row = this.rows; window < windows; window++, row += ROW) {
      if (table[row] === 0) continue;
      let peak = best[at + window];
      for (let next = table[row + START] >> 1, end = next + table[row]; next < end; next++) {
        const posting = halves[next];
        const gain =
          impacts[((posting & CODE_MASK) << 8) | lengths[(window << WINDOW_SHIFT) | (posting >> CODE_BITS)]] - peak;
        peak += gain & ~(gain >> 31);
      }
      best[at + window] = peak;
    }
  }

  collect(window: number, leastCode: number, mask: Int32Array, out: Int32Array): number {
    const count = this.count(window);
    if (count === 0) return 0;
    const start = this.load(window, count);
    if (count < DENSE_WINDOW) return collectSparse(this.block, start, count, leastCode, mask, out);
    return leastCode > 1
      ? collectFrequent(this.block, start, count, leastCode, mask, out)
      : collectDense(this.block, start, mask, out);
  }

  narrow(window: number, mask: Int32Array): void {
    const count = this.count(window);
    if (count < DENSE_WINDOW) return;
    const first = this.load(window, count) >> 2;
    const { words } = this.block;
    for (let i = 0; i < WINDOW_WORDS; i++) mask[i] &= words[first + i];
  }

  shortest(window: number): number {
    return this.table[this.rows + window * ROW + SHORTEST];
  }

  probe(window: number, slots: Int32Array, count: number, codes: Uint8Array): void {
    const size = this.table[this.rows + window * ROW];
    if (size === 0) return;
    const start = this.load(window, size);
    const { bytes, halves, words } = this.block;
    if (size < DENSE_WINDOW) {
      const end = (start >> 1) + size;
      for (let i = 0, at = start >> 1; i < count; i++) {
        const least = slots[i] << CODE_BITS;
        while (at < end && halves[at] < least) at++;
        if (at === end) return;
        const code = halves[at] - least;
        if (code <= CODE_MASK && code > codes[i]) codes[i] = code;
      }
      return;
    }
    for (let i = 0, counted = start >> 2, before = 0; i < count; i++) {
      const slot = slots[i];
      const at = (start >> 2) + (slot >> 5);
      const word = words[at];
      if ((word & (1 << slot)) === 0) continue;
      while (counted < at) before += popcount(words[counted++]);
      const code = codeAt(bytes, start + BITMAP_BYTES, before + popcount(word & ~(-1 << slot)));
      if (code > codes[i]) codes[i] = code;
    }
  }

  addTo(bits: Bitset): void {
    const { halves, words } = this.block;
    for (let window = 0; window < this.windows; window++) {
      const count = this.table[this.rows + window * ROW];
      if (count === 0) continue;
      const start = this.load(window, count);
      if (count < DENSE_WINDOW) {
        for (let i = 0; i < count; i++)
          setBit(bits, (window << WINDOW_SHIFT) | (halves[(start >> 1) + i] >> CODE_BITS));
      } else {
        const first = window * WINDOW_WORDS;
        const length = Math.min(WINDOW_WORDS, bits.length - first);
        for (let i = 0; i < length; i++) bits[first + i] |= words[(start >> 2) + i];
      }
    }
  }

  /** How many postings come before this document's; -1 if it has none. */
  rankOf(doc: number): number {
    const window = doc >> WINDOW_SHIFT;
    const row = this.rows + window * ROW;
    const count = this.table[row];
    if (count === 0) return -1;
    const start = this.load(window, count);
    const slot = doc & WINDOW_MASK;
    const { halves, words } = this.block;
    if (count < DENSE_WINDOW) {
      let low = 0;
      for (let high = count - 1; low < high; ) {
        const middle = (low + high) >> 1;
        if (halves[(start >> 1) + middle] >> CODE_BITS < slot) low = middle + 1;
        else high = middle;
      }
      return halves[(start >> 1) + low] >> CODE_BITS === slot ? this.table[row + RANK] + low : -1;
    }
    const word = words[(start >> 2) + (slot >> 5)];
    if ((word & (1 << slot)) === 0) return -1;
    if (window !== this.rankWindow || slot >> 5 < this.rankWord) {
      this.rankWindow = window;
      this.rankWord = this.rankCount = 0;
    }
    while (this.rankWord < slot >> 5) this.rankCount += popcount(words[(start >> 2) + this.rankWord++]);
    return this.table[row + RANK] + this.rankCount + popcount(word & ~(-1 << slot));
  }

  /** Makes a window readable, and gives where it starts in the block. */
  private load(window: number, count: number): number {
    const start = this.table[this.rows + window * ROW + START];
    this.mirror?.need(start, start + windowBytes(count));
    return start;
  }
}
