import type { Place } from '../../api/documents.ts';
import type { Snippet } from '../../api/search.ts';
import { breakByteOf } from '../../index/segment/details.ts';
import type { Segment } from '../../index/segment/segment.ts';
import { type Found, type Marker, spanFrom } from './highlighter.ts';
import { Passage } from './passage.ts';

/** Matches this many words apart can share a snippet. */
const REACH = 20;
/** Passages are tried around this many occurrences of each of the most telling words. */
const ANCHORS = 2000;
const ANCHOR_WORDS = 3;
/** A group with this share of another's score has the same words. */
const NEARLY = 0.97;
/** How many passages are passed over for being a table of contents. */
const MAX_PASSED_OVER = 3;
/** About how long a snippet is, and the most of it that comes before its first match, in bytes. */
const LENGTH = 220;
const LEAD = 70;
/** Enough positions for that in any script. */
const WORDS_BEFORE = 24;
const WORDS_AFTER = 80;
const SPACE = 0x20;
const SENTENCE_END = /[.!?]["')\]]*\s|[。！？\f]|\n[ \t]*\n/;
/** Any run of them but a plain single space, which would be replaced by itself. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what it removes
const BLANKS = /(?! [!-~])[\s\x00-\x1f\x7f-\x9f]+/g;
/** Underlines and dot leaders. */
const RULES = /([-=_*~.#·─])(?: ?\1){3,}/g;
/** What a text must have for either to change it. */
const UNTIDY = /[^ -~]| {2}|([-=_*~.#]) ?\1/;
const LEADER = /(?:\. ?){5}/;

export interface Group {
  first: number;
  last: number;
  score: number;
}

/** From a position on, the group of occurrences that has the most of the query, most closely. */
export function bestGroup(all: Found[], from = 0): Group {
  let best: Group = { first: 0, last: 0, score: 0 };
  const whole = all.reduce((sum, { weight }) => sum + weight, 0);
  for (const { spans: anchors } of all.toSorted((a, b) => b.weight - a.weight).slice(0, ANCHOR_WORDS)) {
    const step = 2 * Math.ceil(anchors.length / 2 / ANCHORS);
    for (let at = spanFrom(anchors, from) * 2; at < anchors.length; at += step) {
      let first = anchors[at];
      let last = anchors[at + 1];
      let score = 0;
      for (const { spans, weight } of all) {
        const after = Math.min(spanFrom(spans, anchors[at]) * 2, spans.length - 2);
        const nearest = after > 0 && anchors[at] - spans[after - 1] < spans[after] - anchors[at] ? after - 2 : after;
        if (Math.max(last, spans[nearest + 1]) - Math.min(first, spans[nearest]) > Math.max(REACH, last - first))
          continue;
        first = Math.min(first, spans[nearest]);
        last = Math.max(last, spans[nearest + 1]);
        score += weight;
      }
      const isUnbeatable = score === whole && (all.length === 1 || last - first < all.length);
      // Of groups with the same words, the tightest.
      score *= 1 - Math.min(last - first, REACH) / 1000;
      if (score > best.score) best = { first, last, score };
      if (isUnbeatable) return best;
    }
    if (best.score > whole * NEARLY) break;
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
  for (let at = 0; at < end; at++) count += ((bytes[at] ^ byte) - 1) >>> 31;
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
  // Do not start in the middle of a compound such as `stem-and-leaf`.
  const isJoined = (word: number): boolean =>
    word > 0 && starts[word] - ends[word - 1] === 1 && passage.bytes[ends[word - 1]] > SPACE;
  while (from < first && isJoined(from)) from++;
  let to = last;
  while (to + 1 < starts.length && ends[to + 1] - starts[from] <= LENGTH) {
    const isLongEnough = ends[to] - starts[from] > LENGTH * 0.6;
    if ((isLongEnough && startsSentence(passage, to + 1)) || passage.bytes[starts[to + 1] - 1] === 0x0c) break;
    to++;
  }
  return [from, to];
}

function tidy(piece: string): string {
  return UNTIDY.test(piece) ? piece.replace(BLANKS, ' ').replace(RULES, '…') : piece;
}

/**
 * The best passage of a document's text, or its opening if the query matched elsewhere. Texts often start with their
 * title, so the first `titleWords` are shown only if no other place is as good.
 */
export function snippetOf(segment: Segment, doc: number, titleWords: number, marker: Marker): Snippet {
  const best = bestGroup(marker.found);
  let group = best.last < titleWords ? bestGroup(marker.found, best.last + 1) : best;
  for (let tries = 0; tries <= MAX_PASSED_OVER && group.score > best.score * NEARLY; tries++) {
    const { snippet, isContents } = cut(segment, doc, group, marker);
    if (!isContents) return snippet;
    group = bestGroup(marker.found, group.last + WORDS_AFTER);
  }
  return cut(segment, doc, best, marker).snippet;
}

function cut(
  segment: Segment,
  doc: number,
  { first, last }: Group,
  marker: Marker,
): { snippet: Snippet; isContents: boolean } {
  const firstWord = Math.max(0, first - WORDS_BEFORE);
  const [start, end] = segment.checkpoints(doc, 'checkpointWord', firstWord, last + WORDS_AFTER);
  const passage = new Passage(
    segment.text(doc, start.byte, end.byte),
    firstWord,
    firstWord - start.word,
    last + WORDS_AFTER - firstWord,
  );
  const { bytes, starts, ends } = passage;
  if (starts.length === 0) return { snippet: { text: '', marks: [] }, isContents: false };
  const [from, to] = edgesOf(passage, first - firstWord, Math.min(last - firstWord, starts.length - 1));
  // Quotes and brackets before the first word, and the stop after the last, belong to them.
  const opening =
    /["'(<[#$@-]*$/.exec(
      bytes.toString('latin1', Math.max(ends[from - 1] ?? 0, starts[from] - 3), starts[from]),
    )?.[0] ?? '';
  const closing =
    /^[.!?;:"')>\]%。！？」”’]*/.exec(
      bytes.toString('utf8', ends[to], Math.min(starts[to + 1] ?? bytes.length, ends[to] + 6)),
    )?.[0] ?? '';
  const ranges = marker.rangesIn(passage, from, to + 1);
  const stop = Math.min(ends[to] + Buffer.byteLength(closing), starts[from] + LENGTH * 8);
  const snippet: Snippet = passage.marked(ranges, starts[from] - opening.length, stop, tidy);
  const unit = segment.unit(doc);
  if (unit && ranges.length > 0) {
    const at = marker.found.length > 0 ? starts[first - firstWord] : ranges[0][0];
    snippet.place = placeOf(segment, doc, start.breaks + countByte(bytes, breakByteOf(unit), at));
  }
  return { snippet, isContents: LEADER.test(bytes.toString('latin1', starts[from], stop + 12)) };
}
