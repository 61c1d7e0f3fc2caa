import type { Place } from '../../api/documents.ts';
import type { Snippet } from '../../api/search.ts';
import { breakByteOf } from '../../index/segment/details.ts';
import type { Segment } from '../../index/segment/segment.ts';
import { type Found, occurrencesIn, spanFrom } from './highlighter.ts';
import { type Covers, Passage } from './passage.ts';

/** Matches this many words apart can share a snippet. */
const REACH = 20;
/** Passages are tried around this many occurrences of each of the most telling words. */
const ANCHORS = 2000;
const ANCHOR_WORDS = 3;
/** About how long a snippet is, and the most of it that comes before its first match, in bytes. */
const LENGTH = 220;
const LEAD = 70;
/** Enough positions for that in any script. */
const WORDS_BEFORE = 24;
const WORDS_AFTER = 80;
const SENTENCE_END = /[.!?]["')\]]*\s|[。！？\f]|\n[ \t]*\n/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what it removes
const BLANKS = /[\s\x00-\x1f\x7f-\x9f]+/g;

/** The first and last position of the group of occurrences that has the most of the query, most closely. */
export function bestGroup(all: Found[]): [first: number, last: number] {
  if (all.length <= 1) return all.length === 0 ? [0, 0] : [all[0].spans[0], all[0].spans[1]];
  let best: [number, number] = [0, 0];
  let bestScore = -Infinity;
  for (const { spans: anchors } of all.toSorted((a, b) => b.weight - a.weight).slice(0, ANCHOR_WORDS)) {
    const step = 2 * Math.ceil(anchors.length / 2 / ANCHORS);
    for (let at = 0; at < anchors.length; at += step) {
      let [first, last, score] = [anchors[at], anchors[at + 1], 0];
      for (const { spans, weight } of all) {
        const after = Math.min(spanFrom(spans, anchors[at]) * 2, spans.length - 2);
        const nearest = after > 0 && anchors[at] - spans[after - 1] < spans[after] - anchors[at] ? after - 2 : after;
        const [from, to] = [Math.min(first, spans[nearest]), Math.max(last, spans[nearest + 1])];
        if (to - from > Math.max(REACH, last - first)) continue;
        [first, last, score] = [from, to, score + weight];
      }
      // Of groups with the same words, the tightest.
      score *= 1 - Math.min(last - first, REACH) / 1000;
      if (score > bestScore) [best, bestScore] = [[first, last], score];
    }
  }
  return best;
}

export function placeOf(segment: Segment, doc: number, breaks: number): Place | undefined {
  const unit = segment.unit(doc);
  if (!unit) return undefined;
  const name = unit === 'sheet' || unit === 'chapter' ? segment.details(doc).sectionNames?.[breaks] : undefined;
  return name ? { unit, number: breaks + 1, name } : { unit, number: breaks + 1 };
}

function countByte(bytes: Buffer, byte: number, end: number): number {
  let count = 0;
  for (let at = 0; at < end; at++) if (bytes[at] === byte) count++;
  return count;
}

/** Whether a sentence ends between this word and the one before it. */
function startsSentence({ bytes, starts, ends }: Passage, word: number): boolean {
  const gap = starts[word] - ends[word - 1];
  return (
    (gap > 1 || bytes[starts[word] - 1] === 0x0c) &&
    SENTENCE_END.test(bytes.toString('utf8', ends[word - 1], starts[word]))
  );
}

/** The words to show: from the start of the first match's sentence if that is near, to the end of one if that is. */
function edgesOf(passage: Passage, first: number, last: number): [from: number, to: number] {
  const { starts, ends } = passage;
  let from = first;
  while (from > 0 && starts[first] - starts[from - 1] <= LEAD && !startsSentence(passage, from)) from--;
  let to = last;
  while (to + 1 < starts.length && ends[to + 1] - starts[from] <= LENGTH) {
    const isLongEnough = ends[to] - starts[from] > LENGTH * 0.6;
    if ((isLongEnough && startsSentence(passage, to + 1)) || passage.bytes[starts[to + 1] - 1] === 0x0c) break;
    to++;
  }
  return [from, to];
}

/** The best passage of a document's text, or its opening if the query matched elsewhere. */
export function snippetOf(segment: Segment, doc: number, found: Found[], covers: Covers): Snippet {
  const [first, last] = bestGroup(found);
  const [start] = segment.checkpoints(doc, 'checkpointWord', Math.max(0, first - WORDS_BEFORE));
  const [, end] = segment.checkpoints(doc, 'checkpointWord', last + WORDS_AFTER);
  const passage = new Passage(segment.text(doc, start.byte, end.byte), start.word, last + WORDS_AFTER - start.word);
  const { bytes, starts, ends } = passage;
  if (starts.length === 0) return { text: '', marks: [] };
  const [from, to] = edgesOf(passage, first - start.word, Math.min(last - start.word, starts.length - 1));
  // Quotes and brackets before the first word, and the stop after the last, belong to them.
  const opening =
    /["'(<[#$@-]*$/.exec(
      bytes.toString('latin1', Math.max(ends[from - 1] ?? 0, starts[from] - 3), starts[from]),
    )?.[0] ?? '';
  const closing =
    /^[.!?;:"')>\]%。！？」”’]*/.exec(
      bytes.toString('utf8', ends[to], Math.min(starts[to + 1] ?? bytes.length, ends[to] + 6)),
    )?.[0] ?? '';
  const ranges = passage.rangesOf(occurrencesIn(found, start.word + from, start.word + to + 1), covers);
  const cut = Math.min(ends[to] + Buffer.byteLength(closing), starts[from] + LENGTH * 8);
  const snippet: Snippet = passage.marked(starts[from] - opening.length, cut, ranges, (piece) =>
    piece.replace(BLANKS, ' '),
  );
  const unit = segment.unit(doc);
  if (unit && found.length > 0) {
    snippet.place = placeOf(
      segment,
      doc,
      start.breaks + countByte(bytes, breakByteOf(unit), starts[first - start.word]),
    );
  }
  return snippet;
}
