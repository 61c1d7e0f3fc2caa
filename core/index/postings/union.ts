import { lowestBit } from '../../text/bits.ts';
import { type Bitset, emptyBitset, hasBit, setBit } from '../bitset.ts';
import type { TermEntry } from '../segment/dictionary.ts';
import { withScratch } from '../segment/scratch.ts';
import type { Segment } from '../segment/segment.ts';
import { CODE_BITS, CODE_MASK, type Impacts, LONG_LIST, WINDOW_SIZE, WINDOW_WORDS } from './layout.ts';
import { decodeShort, PostingList } from './list.ts';
import type { Postings } from './postings.ts';

const windowBits = new Int32Array(WINDOW_WORDS);
const windowCodes = new Uint8Array(WINDOW_SIZE);

/** Several lists as one term. A document counts as often as its most frequent member, which keeps peaks exact. */
class Union implements Postings {
  constructor(private readonly lists: PostingList[]) {}

  count(window: number): number {
    let count = 0;
    for (const list of this.lists) count += list.count(window);
    return count;
  }

  narrow(window: number, mask: Int32Array): void {
    const count = this.count(window);
    for (const list of this.lists) if (list.count(window) === count) list.narrow(window, mask);
  }

  shortest(window: number): number {
    let shortest = 0xff;
    for (const list of this.lists) if (list.count(window) > 0) shortest = Math.min(shortest, list.shortest(window));
    return shortest;
  }

  raisePeaks(impacts: Impacts, lengths: Uint8Array, least: number, best: Int32Array, at: number): void {
    for (const list of this.lists) list.raisePeaks(impacts, lengths, least, best, at);
  }

  reachedBy(count: number, impacts: Impacts): number {
    let reached = 0;
    for (const list of this.lists) reached = Math.max(reached, list.reachedBy(count, impacts));
    return reached;
  }

  collect(window: number, leastCode: number, mask: Int32Array, out: Int32Array): number {
    const all = this.count(window);
    for (const list of this.lists) {
      if (list.count(window) === all) return list.collect(window, leastCode, mask, out);
      for (let i = 0, count = list.collect(window, leastCode, mask, out); i < count; i++) {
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

/** Decodes each of the short lists among any number of terms. */
export function forEachShort(
  segment: Segment,
  entries: TermEntry[],
  visit: (index: number, postings: Int32Array, count: number) => void,
): void {
  const { mirror } = segment;
  for (let index = 0; index < entries.length; index++) {
    if (entries[index].documents < LONG_LIST) visit(index, decoded, decodeShort(mirror, entries[index], decoded));
  }
}

function addShort(segment: Segment, entries: TermEntry[], bits: Bitset): void {
  forEachShort(segment, entries, (_, postings, count) => {
    for (let i = 0; i < count; i++) setBit(bits, postings[i] >> CODE_BITS);
  });
}

/** Sets the bit of each document that has any of these terms, of which there may be any number. */
export function addDocuments(segment: Segment, entries: TermEntry[], bits: Bitset): void {
  addShort(segment, entries, bits);
  for (const entry of entries)
    if (entry.documents >= LONG_LIST) withScratch(() => PostingList.open(segment, entry).addTo(bits));
}

/** Tells whether a document has any of these terms. For a few documents this reads far less than `addDocuments`. */
export function membershipOf(segment: Segment, entries: TermEntry[]): (doc: number) => boolean {
  const long = entries.filter((entry) => entry.documents >= LONG_LIST).sort((a, b) => b.documents - a.documents);
  const lists: PostingList[] = [];
  let inShort: Bitset | undefined;
  return (doc) => {
    for (let i = 0; i < long.length; i++) {
      lists[i] ??= PostingList.open(segment, long[i]);
      if (lists[i].rankOf(doc) >= 0) return true;
    }
    if (!inShort) {
      inShort = emptyBitset(segment.documents);
      addShort(segment, entries, inShort);
    }
    return hasBit(inShort, doc);
  };
}
