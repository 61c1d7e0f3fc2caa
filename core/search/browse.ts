import { DOCUMENT_TYPES } from '../api/documents.ts';
import type { BrowseRequest } from '../api/requests.ts';
import type { LocationCount, WordCount } from '../api/search.ts';
import type { IndexStats } from '../api/status.ts';
import { listBits } from '../index/bitset.ts';
import { withScratch } from '../index/segment/scratch.ts';
import { fold } from '../text/fold.ts';
import { wordsInOrder } from './inverted.ts';
import { countMatched, match } from './match/matcher.ts';
import { Terms } from './match/terms.ts';
import { wordsOf } from './query/words.ts';
import { BestList } from './rank/best-list.ts';
import type { Scope } from './scope.ts';

const DEFAULT_LIMIT = 100;
/** What a document takes beside its text, for sharing out a segment's bytes. */
const BYTES_PER_DOCUMENT = 100;

export function browseWords(scope: Scope, { prefix = '', after, limit = DEFAULT_LIMIT }: BrowseRequest): WordCount[] {
  const words: WordCount[] = [];
  for (const word of wordsInOrder(scope.snapshot, fold(prefix), after)) {
    if (words.length >= limit) break;
    const exactly = wordsOf({ token: word, form: word, stemmed: false, prefix: false });
    const documents = withScratch(() => countMatched(match(new Terms(scope.snapshot), exactly, scope.visible)));
    if (documents > 0) words.push({ word, documents });
  }
  return words;
}

export function browseLocations(
  scope: Scope,
  { prefix = '', after = '', limit = DEFAULT_LIMIT }: BrowseRequest,
): LocationCount[] {
  const first = new BestList<LocationCount>(limit, (a, b) => (a.location < b.location ? -1 : 1));
  for (const [part, { segment }] of scope.snapshot.parts.entries()) {
    const labels = segment.labels.range();
    for (const doc of listBits(scope.visible[part])) {
      const { location } = labels[doc];
      if (location > after && location.startsWith(prefix))
        first.offer({ location, words: segment.column('words').get(doc) });
    }
  }
  return first.sorted();
}

export function statsOf(scope: Scope, bytesOnDisk: number): IndexStats {
  const byType = DOCUMENT_TYPES.map((type) => ({ type, documents: 0, bytesOnDisk: 0 }));
  let words = 0;
  for (const [part, { segment, state }] of scope.snapshot.parts.entries()) {
    const share = state.bytes / (segment.header.textBytes + state.documents * BYTES_PER_DOCUMENT);
    for (const doc of listBits(scope.visible[part])) {
      const entry = byType[segment.column('type').get(doc)];
      entry.documents++;
      entry.bytesOnDisk += (segment.textBytes(doc) + BYTES_PER_DOCUMENT) * share;
      words += segment.column('words').get(doc);
    }
  }
  const present = byType
    .filter(({ documents }) => documents > 0)
    .map((entry) => ({ ...entry, bytesOnDisk: Math.round(entry.bytesOnDisk) }));
  return {
    documents: countMatched(scope.visible),
    words,
    segments: scope.snapshot.parts.length,
    bytesOnDisk: scope.context.only ? present.reduce((sum, entry) => sum + entry.bytesOnDisk, 0) : bytesOnDisk,
    byType: present.sort((a, b) => b.bytesOnDisk - a.bytesOnDisk),
  };
}
