// The index as plain data, for `dowser batch` and `dowser export`. Only the documents' texts count here.
import type { LocationCount } from '../api/search.ts';
import { hasBit, listBits } from '../index/bitset.ts';
import { PLACE_MASK } from '../index/fields.ts';
import { forEachPosting } from '../index/postings/positions.ts';
import { withScratch } from '../index/segment/scratch.ts';
import type { Snapshot } from '../index/snapshot.ts';
import { countInText } from './match/occurrences.ts';
import { Terms } from './match/terms.ts';

const WORDS_AT_A_TIME = 512;

export function* wordCounts(snapshot: Snapshot): Iterable<LocationCount> {
  for (const { segment, live } of snapshot.parts) {
    for (const doc of listBits(live))
      yield { location: segment.labels.get(doc).location, words: segment.column('words').get(doc) };
  }
}

/** The words of all segments in byte order, deleted documents' included. */
export function* wordsInOrder(snapshot: Snapshot, prefix = '', after = ''): Iterable<string> {
  const compare = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));
  for (let from = compare(after, prefix) >= 0 ? `${after}\x01` : prefix; ; ) {
    const words = new Set<string>();
    // Every word up to the earliest place where a segment's scan stopped is known.
    let last: string | undefined;
    for (const { segment } of snapshot.parts) {
      let count = 0;
      const visit = (word: { text(): string }): boolean => {
        const text = word.text();
        words.add(text);
        if (++count < WORDS_AT_A_TIME) return true;
        if (last === undefined || compare(text, last) < 0) last = text;
        return false;
      };
      segment.dictionary('words').scan(prefix, visit, from);
    }
    const sorted = Array.from(words, (word) => Buffer.from(word))
      .sort(Buffer.compare)
      .map(String);
    yield* last === undefined ? sorted : sorted.slice(0, sorted.indexOf(last) + 1);
    if (last === undefined) return;
    from = `${last}\x01`;
  }
}

export interface WordPostings {
  word: string;
  /** Positions count from 1. */
  postings: { location: string; positions: number[] }[];
}

export function* invertedIndex(snapshot: Snapshot): Iterable<WordPostings> {
  const locations = snapshot.parts.map(({ segment }) => segment.labels.range().map((label) => label.location));
  for (const word of wordsInOrder(snapshot)) {
    const postings: WordPostings['postings'] = [];
    for (const [part, { segment, live }] of snapshot.parts.entries()) {
      withScratch(() => {
        const entry = segment.dictionary('words').find(word);
        if (!entry) return;
        forEachPosting(segment, entry, (doc, found) => {
          const positions: number[] = [];
          for (let i = 0; i < found.length && found.values[i] <= PLACE_MASK; i++) positions.push(found.values[i] + 1);
          if (positions.length > 0 && hasBit(live, doc)) postings.push({ location: locations[part][doc], positions });
        });
      });
    }
    if (postings.length > 0) yield { word, postings };
  }
}

/** For each document with any of the forms, their occurrences summed form by form. */
export function countMatches(
  snapshot: Snapshot,
  forms: string[],
  { prefix = false } = {},
): (LocationCount & { count: number })[] {
  const terms = new Terms(snapshot);
  return snapshot.parts.flatMap(({ segment, live }, part) => {
    const counts = new Map<number, number>();
    for (const form of forms) {
      countInText(segment, terms.of({ token: form, form, stemmed: false, prefix }), part, (doc, count) => {
        if (count > 0 && hasBit(live, doc)) counts.set(doc, (counts.get(doc) ?? 0) + count);
      });
    }
    return Array.from(counts, ([doc, count]) => ({
      location: segment.labels.get(doc).location,
      count,
      words: segment.column('words').get(doc),
    }));
  });
}
