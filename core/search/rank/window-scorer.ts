import type { Bitset } from '../../index/bitset.ts';
import { CODE_BITS, CODE_MASK, WINDOW_SHIFT, WINDOW_SIZE, WINDOW_WORDS } from '../../index/postings/layout.ts';
import type { Postings } from '../../index/postings/postings.ts';
import { lowestBit } from '../../text/bits.ts';
import type { Clause } from './bm25.ts';

/** A clause in one segment. `bound` is the most that it can add in the window being scored. */
export interface Source {
  clause: Clause;
  postings: Postings;
  lengths: Uint8Array;
  /** Where its peaks start in the table of peaks. */
  peaksAt: number;
  bound: number;
}

/** The window's candidates so far, and their scores. */
export const slots = new Int32Array(WINDOW_SIZE);
export const scores = new Float64Array(WINDOW_SIZE);

const postings = new Int32Array(WINDOW_SIZE + 1);
const codes = new Uint8Array(WINDOW_SIZE);
const sums = new Float64Array(WINDOW_SIZE);
const summed = new Int32Array(WINDOW_WORDS);
const narrowed = new Int32Array(WINDOW_WORDS);
const EVERYTHING = new Int32Array(WINDOW_WORDS).fill(-1);
/** A leading list with fewer postings than this is quicker to probe for. */
const WORTH_NARROWING = 96;

/** Starts from one list, keeping the documents whose score reaches `least`. */
function lead({ clause, lengths, postings: list }: Source, window: number, mask: Int32Array, least: number): number {
  const { impacts, weight } = clause;
  const base = window << WINDOW_SHIFT;
  const leastImpact = Math.max(0, Math.min(0x10000, Math.floor(least / weight))) | 0;
  let leastCode = 1;
  for (
    const shortest = list.shortest(window);
    leastCode < CODE_MASK && impacts[(leastCode << 8) | shortest] < leastImpact;
  )
    leastCode++;
  let kept = 0;
  for (let i = 0, count = list.collect(window, leastCode, mask, postings); i < count; i++) {
    const slot = postings[i] >> CODE_BITS;
    const impact = impacts[((postings[i] & CODE_MASK) << 8) | lengths[base | slot]];
    slots[kept] = slot;
    scores[kept] = impact * weight;
    kept += (leastImpact - 1 - impact) >>> 31;
  }
  return kept;
}

/** Starts from the sum of the first `count` lists. */
function leadTogether(sources: Source[], count: number, window: number, mask: Int32Array, least: number): number {
  const base = window << WINDOW_SHIFT;
  for (let source = 0; source < count; source++) {
    const { clause, lengths, postings: list } = sources[source];
    const { impacts, weight } = clause;
    for (let i = 0, length = list.collect(window, 1, mask, postings); i < length; i++) {
      const slot = postings[i] >> CODE_BITS;
      sums[slot] += impacts[((postings[i] & CODE_MASK) << 8) | lengths[base | slot]] * weight;
      summed[slot >> 5] |= 1 << slot;
    }
  }
  let kept = 0;
  for (let i = 0; i < WINDOW_WORDS; i++) {
    for (let word = summed[i]; word !== 0; word &= word - 1) {
      const slot = (i << 5) | lowestBit(word);
      if (sums[slot] >= least) {
        slots[kept] = slot;
        scores[kept++] = sums[slot];
      }
      sums[slot] = 0;
    }
    summed[i] = 0;
  }
  return kept;
}

/** The window's documents that are worth a look: the accepted ones, and of those what the required lists allow. */
function maskOf(sources: Source[], window: number, accepted: Bitset | undefined): Int32Array {
  const narrows =
    sources.length > 1 && sources[1].clause.required && sources[0].postings.count(window) >= WORTH_NARROWING;
  if (!accepted && !narrows) return EVERYTHING;
  if (accepted) {
    const first = window * WINDOW_WORDS;
    for (let i = 0, end = Math.min(WINDOW_WORDS, accepted.length - first); i < end; i++)
      narrowed[i] = accepted[first + i];
  } else narrowed.set(EVERYTHING);
  for (let i = 1; narrows && i < sources.length && sources[i].clause.required; i++)
    sources[i].postings.narrow(window, narrowed);
  return narrowed;
}

/** Adds one more list's scores, keeping the documents that still reach `least`. */
function follow({ clause, lengths, postings: list }: Source, window: number, count: number, least: number): number {
  const { impacts, weight, required } = clause;
  const base = window << WINDOW_SHIFT;
  for (let i = 0; i < count; i++) codes[i] = 0;
  list.probe(window, slots, count, codes);
  let kept = 0;
  for (let i = 0; i < count; i++) {
    if (required && codes[i] === 0) continue;
    const score = scores[i] + impacts[(codes[i] << 8) | lengths[base | slots[i]]] * weight;
    if (score < least) continue;
    slots[kept] = slots[i];
    scores[kept++] = score;
  }
  return kept;
}

/** Nearly sorted from the window before, which suits an insertion sort. */
function sortByBound(sources: Source[]): void {
  for (let i = 1; i < sources.length; i++) {
    const source = sources[i];
    let at = i;
    for (; at > 0 && sources[at - 1].bound < source.bound; at--) sources[at] = sources[at - 1];
    sources[at] = source;
  }
}

/**
 * Leaves in `slots` and `scores` every accepted document of a window that scores at least `threshold`, and gives
 * how many. This is MAXSCORE: only lists that a good enough document must be in are read whole, and the others are
 * probed. Required sources come first, the rarest leading.
 */
export function scoreWindow(
  sources: Source[],
  window: number,
  threshold: number,
  accepted: Bitset | undefined,
): number {
  let leaders = 1;
  let rest = 0;
  if (sources[0].clause.required) {
    for (let i = 1; i < sources.length; i++) rest += sources[i].bound;
  } else {
    sortByBound(sources);
    for (leaders = sources.length; leaders > 1; leaders--) {
      const { bound } = sources[leaders - 1];
      if (bound > 0 && rest + bound >= threshold) break;
      rest += bound;
    }
  }
  const least = threshold - rest;
  const mask = maskOf(sources, window, accepted);
  let count =
    leaders === 1 ? lead(sources[0], window, mask, least) : leadTogether(sources, leaders, window, mask, least);
  for (let i = leaders; i < sources.length && count > 0; i++) {
    rest -= sources[i].bound;
    if (sources[i].bound > 0) count = follow(sources[i], window, count, threshold - rest);
  }
  return count;
}
