import type { Preview } from '../../api/documents.ts';
import type { Checkpoint, Segment } from '../../index/segment/segment.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import type { Node } from '../query/tree.ts';
import type { Scope } from '../scope.ts';
import { type Found, Highlighter, occurrencesIn } from './highlighter.ts';
import { infoOf } from './hits.ts';
import { Passage } from './passage.ts';
import { bestGroup, placeOf } from './snippet.ts';

const PART_BYTES = 32 << 10;

/** Where each part starts, and lastly where the text ends. */
function cutsOf(segment: Segment, doc: number): Checkpoint[] {
  const bytes = segment.textBytes(doc);
  const cuts: Checkpoint[] = [{ word: 0, byte: 0, breaks: 0 }];
  for (let byte = PART_BYTES; byte + PART_BYTES / 4 < bytes; byte += PART_BYTES) {
    const [cut] = segment.checkpoints(doc, 'checkpointByte', byte);
    if (cut.byte > cuts[cuts.length - 1].byte) cuts.push(cut);
  }
  return [...cuts, { word: Infinity, byte: bytes, breaks: Infinity }];
}

/** Occurrences that overlap make one mark, and so one hit. */
function countHits(found: Found[], from: number, to: number): number {
  let [count, end] = [0, -1];
  for (const { first, last } of occurrencesIn(found, from, to).sort((a, b) => a.first - b.first)) {
    if (first > end) count++;
    end = Math.max(end, last);
  }
  return count;
}

export function previewOf(
  scope: Scope,
  ref: DocumentRef,
  query: Node | undefined,
  wanted: number | undefined,
): Preview {
  const { segment } = scope.snapshot.parts[ref.part];
  const { found, rangesIn } = new Highlighter(scope, query, [ref]).inText(ref);
  const cuts = cutsOf(segment, ref.doc);
  const best = bestGroup(found).first;
  const part = Math.min(wanted ?? cuts.findLastIndex(({ word }) => word <= best), cuts.length - 2);
  const [start, end] = [cuts[part], cuts[part + 1]];
  const passage = new Passage(segment.text(ref.doc, start.byte, end.byte), start.word);
  const ranges = rangesIn(passage);
  const { author, crawled, headings = [], sectionNames } = segment.details(ref.doc);
  return {
    ...infoOf(scope, ref),
    ...passage.marked(ranges),
    author,
    crawled,
    headings,
    sectionNames,
    words: segment.column('words').get(ref.doc),
    part,
    hitsByPart: cuts
      .slice(1)
      .map((next, index) => (index === part ? ranges.length : countHits(found, cuts[index].word, next.word))),
    place: placeOf(segment, ref.doc, start.breaks),
  };
}
