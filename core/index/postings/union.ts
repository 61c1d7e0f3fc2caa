import { type Bitset, bitsetLength, lowestBit } from '../bitset.ts';
import type { TermEntry } from '../segment/dictionary.ts';
import { PageReader } from '../segment/pages.ts';
import { blockFor } from '../segment/scratch.ts';
import type { Segment } from '../segment/segment.ts';
import { CODE_BITS, CODE_MASK, type Impacts, LONG_LIST, WINDOW_SHIFT, WINDOW_SIZE, WINDOW_WORDS } from './layout.ts';
import { decodeShort, PostingList } from './list.ts';
import type { Postings } from './postings.ts';

const decoded = new Int32Array(LONG_LIST);

/** Many short lists, poured into one code for each document of the segment. */
class ScatteredLists implements Postings {
  private readonly bits: Int32Array;
  private readonly codes: Uint8Array;

  constructor(segment: Segment, entries: TermEntry[]) {
    const documents = segment.windows * WINDOW_SIZE;
    const block = blockFor(documents + documents / 8);
    const start = block.take(documents + documents / 8);
    const codes = new Uint8Array(block.bytes.buffer, start, documents).fill(0);
    const bits = new Int32Array(block.bytes.buffer, start + documents, bitsetLength(documents)).fill(0);
    const reader = new PageReader(segment.pages);
    for (const entry of entries) {
      for (let i = 0, count = decodeShort(reader, entry, decoded, 0); i < count; i++) {
        const doc = decoded[i] >> CODE_BITS;
        bits[doc >> 5] |= 1 << doc;
        codes[doc] = Math.max(codes[doc], decoded[i] & CODE_MASK);
      }
    }
    this.bits = bits;
    this.codes = codes;
  }

  has(): boolean {
    return true;
  }

  raisePeaks(impacts: Impacts, lengths: Uint8Array, best: Int32Array, at: number): void {
    const { bits, codes } = this;
    for (let i = 0; i < bits.length; i++) {
      for (let word = bits[i]; word !== 0; word &= word - 1) {
        const doc = (i << 5) | lowestBit(word);
        const impact = impacts[(codes[doc] << 8) | lengths[doc]];
        if (impact > best[at + (doc >> WINDOW_SHIFT)]) best[at + (doc >> WINDOW_SHIFT)] = impact;
      }
    }
  }

  collect(window: number, out: Int32Array): number {
    return listCodes(this.bits, window * WINDOW_WORDS, this.codes, window * WINDOW_SIZE, out);
  }

  probe(window: number, slots: Int32Array, count: number, codes: Uint8Array): void {
    for (let i = 0; i < count; i++) codes[i] = Math.max(codes[i], this.codes[(window << WINDOW_SHIFT) | slots[i]]);
  }

  addTo(bits: Bitset): void {
    for (let i = 0; i < bits.length; i++) bits[i] |= this.bits[i];
  }
}

function listCodes(bits: Int32Array, firstWord: number, codes: Uint8Array, firstCode: number, out: Int32Array): number {
  let count = 0;
  for (let i = 0; i < WINDOW_WORDS; i++) {
    for (let word = bits[firstWord + i]; word !== 0; word &= word - 1) {
      const slot = (i << 5) | lowestBit(word);
      out[count++] = (slot << CODE_BITS) | codes[firstCode + slot];
    }
  }
  return count;
}

const windowBits = new Int32Array(WINDOW_WORDS);
const windowCodes = new Uint8Array(WINDOW_SIZE);

/** Several lists as one term. A document counts as often as its most frequent member, which keeps peaks exact. */
class Union implements Postings {
  constructor(private readonly lists: Postings[]) {}

  has(window: number): boolean {
    return this.lists.some((list) => list.has(window));
  }

  raisePeaks(impacts: Impacts, lengths: Uint8Array, best: Int32Array, at: number): void {
    for (const list of this.lists) list.raisePeaks(impacts, lengths, best, at);
  }

  collect(window: number, out: Int32Array): number {
    const present = this.lists.filter((list) => list.has(window));
    if (present.length === 1) return present[0].collect(window, out);
    windowBits.fill(0);
    windowCodes.fill(0);
    for (const list of present) {
      for (let i = 0, count = list.collect(window, out); i < count; i++) {
        const slot = out[i] >> CODE_BITS;
        windowBits[slot >> 5] |= 1 << slot;
        windowCodes[slot] = Math.max(windowCodes[slot], out[i] & CODE_MASK);
      }
    }
    return listCodes(windowBits, 0, windowCodes, 0, out);
  }

  probe(window: number, slots: Int32Array, count: number, codes: Uint8Array): void {
    for (const list of this.lists) list.probe(window, slots, count, codes);
  }

  addTo(bits: Bitset): void {
    for (const list of this.lists) list.addTo(bits);
  }
}

/** A few short lists, merged into one. */
function mergeShort(segment: Segment, entries: TermEntry[]): PostingList {
  const reader = new PageReader(segment.pages);
  let length = 0;
  for (const entry of entries) length = decodeShort(reader, entry, decoded, length);
  if (entries.length > 1) decoded.subarray(0, length).sort();
  let kept = 0;
  for (let i = 0; i < length; i++) {
    if (i + 1 === length || decoded[i + 1] >> CODE_BITS !== decoded[i] >> CODE_BITS) decoded[kept++] = decoded[i];
  }
  return PostingList.of(segment, decoded, kept);
}

/** The documents that have any of these terms; undefined for none. */
export function openPostings(segment: Segment, entries: TermEntry[]): Postings | undefined {
  if (entries.length <= 1) return entries[0] && PostingList.open(segment, entries[0]);
  const lists: Postings[] = [];
  const short: TermEntry[] = [];
  let shortPostings = 0;
  for (const entry of entries) {
    if (entry.documents >= LONG_LIST) lists.push(PostingList.open(segment, entry));
    else {
      short.push(entry);
      shortPostings += entry.documents;
    }
  }
  if (shortPostings >= LONG_LIST) lists.push(new ScatteredLists(segment, short));
  else if (short.length > 0) lists.push(mergeShort(segment, short));
  return lists.length === 1 ? lists[0] : new Union(lists);
}
