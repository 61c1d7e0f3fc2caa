import { type Bitset, lowestBit, setBit } from '../bitset.ts';
import type { TermEntry } from '../segment/dictionary.ts';
import type { Region } from '../segment/pages.ts';
import { withScratch } from '../segment/scratch.ts';
import type { Segment } from '../segment/segment.ts';
import { CODE_BITS, CODE_MASK, type Impacts, LONG_LIST, WINDOW_SIZE, WINDOW_WORDS } from './layout.ts';
import { decodeShort, PostingList, regionOf } from './list.ts';
import type { Postings } from './postings.ts';

const windowBits = new Int32Array(WINDOW_WORDS);
const windowCodes = new Uint8Array(WINDOW_SIZE);

/** Several lists as one term. A document counts as often as its most frequent member, which keeps peaks exact. */
class Union implements Postings {
  constructor(private readonly lists: PostingList[]) {}

  has(window: number): boolean {
    return this.lists.some((list) => list.has(window));
  }

  shortest(window: number): number {
    let shortest = 0xff;
    for (const list of this.lists) if (list.has(window)) shortest = Math.min(shortest, list.shortest(window));
    return shortest;
  }

  raisePeaks(impacts: Impacts, lengths: Uint8Array, best: Int32Array, at: number): void {
    for (const list of this.lists) list.raisePeaks(impacts, lengths, best, at);
  }

  collect(window: number, leastCode: number, out: Int32Array): number {
    const present = this.lists.filter((list) => list.has(window));
    if (present.length === 1) return present[0].collect(window, leastCode, out);
    for (const list of present) {
      for (let i = 0, count = list.collect(window, leastCode, out); i < count; i++) {
        const slot = out[i] >> CODE_BITS;
        setBit(windowBits, slot);
        windowCodes[slot] = Math.max(windowCodes[slot], out[i] & CODE_MASK);
      }
    }
    let count = 0;
    for (let i = 0; i < WINDOW_WORDS; i++) {
      for (let word = windowBits[i]; word !== 0; word &= word - 1) {
        const slot = (i << 5) | lowestBit(word);
        out[count++] = (slot << CODE_BITS) | windowCodes[slot];
        windowCodes[slot] = 0;
      }
      windowBits[i] = 0;
    }
    return count;
  }

  probe(window: number, slots: Int32Array, count: number, codes: Uint8Array): void {
    for (const list of this.lists) list.probe(window, slots, count, codes);
  }
}

/** A few terms' lists as one; undefined for none. */
export function openPostings(segment: Segment, entries: TermEntry[]): Postings | undefined {
  if (entries.length <= 1) return entries[0] && PostingList.open(segment, entries[0]);
  return new Union(entries.map((entry) => PostingList.open(segment, entry)));
}

const decoded = new Int32Array(LONG_LIST);
/** Neighbouring terms' lists are neighbours too, so a run of them shares its pages. */
const RUN_BYTES = 64 << 10;

/** Decodes each of the short lists among any number of terms. */
export function forEachShort(
  segment: Segment,
  entries: TermEntry[],
  visit: (index: number, postings: Int32Array, count: number) => void,
): void {
  for (let from = 0, to = 1; from < entries.length; from = to++) {
    const { postingsStart } = entries[from];
    const joinsRun = (entry: TermEntry): boolean =>
      entry.postingsStart === entries[to - 1].postingsEnd && entry.postingsEnd - postingsStart < RUN_BYTES;
    while (to < entries.length && joinsRun(entries[to])) to++;
    withScratch(() => {
      let region: Region | undefined;
      for (let index = from; index < to; index++) {
        if (entries[index].documents >= LONG_LIST) continue;
        region ??= regionOf(segment, entries[from], entries[to - 1]);
        visit(index, decoded, decodeShort(region, entries[index], decoded));
      }
    });
  }
}

/** Sets the bit of each document that has any of these terms, of which there may be any number. */
export function addDocuments(segment: Segment, entries: TermEntry[], bits: Bitset): void {
  forEachShort(segment, entries, (_, postings, count) => {
    for (let i = 0; i < count; i++) setBit(bits, postings[i] >> CODE_BITS);
  });
  for (const entry of entries)
    if (entry.documents >= LONG_LIST) withScratch(() => PostingList.open(segment, entry).addTo(bits));
}
