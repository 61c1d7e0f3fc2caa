import { type Bitset, isEmpty } from '../../index/bitset.ts';
import { MAX_WINDOWS, WINDOW_SHIFT, WINDOW_WORDS } from '../../index/postings/layout.ts';
import { blockFor } from '../../index/segment/scratch.ts';
import type { LiveSegment, Snapshot } from '../../index/snapshot.ts';
import type { Matches } from '../match/matcher.ts';
import { BestList, byScore, type Scored } from './best-list.ts';
import { type Clause, SCORE_SCALE } from './bm25.ts';
import { type Source, scores, scoreWindow, slots } from './window-scorer.ts';

/** This many of the most promising windows go first, to raise the threshold early. The rest go in stored order. */
const WINDOWS_BY_PROMISE = 12;
/** No other clauses can make up for this. */
const RULED_OUT = -(2 ** 70);

export interface Candidates {
  /** Default: all live documents. */
  within?: Matches;
  /** A last, costly test, made only of documents that score well enough. */
  verify?: (part: number, doc: number) => boolean;
  /** Lower scores are of no interest. */
  least?: number;
}

interface Part {
  index: number;
  /** Where its windows start among those of all segments. */
  first: number;
  sources: Source[];
  peaks: Int32Array;
  accepted?: Bitset;
}

/** For each window of each segment, the best score it can hold; not above 0 if it has no match or has been scored. */
let allBounds = new Float64Array(1024);

/** Opens the clauses in one segment, and works out its windows' bounds. */
function openPart(
  live: LiveSegment,
  index: number,
  first: number,
  clauses: Clause[],
  within: Bitset | undefined,
  leastImpact: number,
): Part | undefined {
  const { segment } = live;
  const { windows } = segment;
  const bounds = allBounds;
  if (within && isEmpty(within)) return undefined;
  const block = blockFor(clauses.length * windows * 4);
  const peaks = block.words;
  let peaksAt = block.take(clauses.length * windows * 4) >> 2;
  const sources: Source[] = [];
  bounds.fill(0, first, first + windows);
  for (const clause of clauses) {
    const postings = clause.lists.in(index).scored;
    if (!postings && clause.required) return undefined;
    if (!postings) continue;
    const lengths = segment.lengths(clause.lists.inHead ? 'headLengths' : 'lengths');
    peaks.fill(0, peaksAt, peaksAt + windows);
    postings.raisePeaks(clause.impacts, lengths, leastImpact, peaks, peaksAt);
    const { weight } = clause;
    const ifAbsent = clause.required ? RULED_OUT : 0;
    for (let window = 0; window < windows; window++) {
      const peak = peaks[peaksAt + window];
      bounds[first + window] += peak * weight + ((peak - 1) >>> 31) * ifAbsent;
    }
    sources.push({ clause, postings, lengths, peaksAt, bound: 0 });
    peaksAt += windows;
  }
  if (sources.length === 0) return undefined;
  for (let window = 0; within && window < windows; window++) {
    if (bounds[first + window] > 0 && isEmpty(within, window * WINDOW_WORDS, (window + 1) * WINDOW_WORDS))
      bounds[first + window] = -1;
  }
  return { index, first, sources, peaks, accepted: within ?? (live.state.deleted > 0 ? live.live : undefined) };
}

const promising = new Int32Array(WINDOWS_BY_PROMISE);
const promised = new Float64Array(WINDOWS_BY_PROMISE);

/** Fills `promising` with the windows that have the highest bounds, best first, and `promised` with those or 0. */
function findPromising(all: Float64Array, windows: number): void {
  const last = WINDOWS_BY_PROMISE - 1;
  for (let i = 0; i <= last; i++) promised[i] = 0;
  for (let window = 0, least = 0; window < windows; window++) {
    const bound = all[window];
    if (bound <= least) continue;
    let at = last;
    for (; at > 0 && promised[at - 1] < bound; at--) {
      promised[at] = promised[at - 1];
      promising[at] = promising[at - 1];
    }
    promised[at] = bound;
    promising[at] = window;
    least = promised[last];
  }
}

/** An impact that at least `count` documents have for this clause, or 0. */
function reachedBy({ parts }: Snapshot, { lists, impacts }: Clause, count: number): number {
  let reached = 0;
  for (let part = 0; part < parts.length; part++)
    reached = Math.max(reached, lists.in(part).scored?.reachedBy(count, impacts) ?? 0);
  return reached;
}

/** Required clauses come first, with the shortest list leading, and then those that can add most. */
function byReadingOrder(a: Clause, b: Clause): number {
  if (a.required && b.required) return a.lists.size - b.lists.size;
  return Number(b.required) - Number(a.required) || b.weight - a.weight;
}

/** The `count` best documents that have any clause's term and every required one, best first. */
export function topScores(
  snapshot: Snapshot,
  clauses: Clause[],
  count: number,
  { within, verify, least = 0 }: Candidates = {},
): Scored[] {
  if (count === 0) return [];
  const ordered = clauses.length < 2 ? clauses : clauses.toSorted(byReadingOrder);
  if (allBounds.length < snapshot.parts.length * MAX_WINDOWS)
    allBounds = new Float64Array(snapshot.parts.length * MAX_WINDOWS);
  const parts: Part[] = [];
  let windows = 0;
  // With one list and nothing to rule a document out, each peak is some document's score.
  const isPlain =
    clauses.length === 1 && !within && !verify && snapshot.parts.every(({ state }) => state.deleted === 0);
  const leastImpact = isPlain ? reachedBy(snapshot, clauses[0], count) : 0;
  for (let index = 0; index < snapshot.parts.length; index++) {
    const part = openPart(snapshot.parts[index], index, windows, ordered, within?.[index], leastImpact);
    if (!part) continue;
    parts.push(part);
    windows += snapshot.parts[index].segment.windows;
  }
  const bounds = allBounds;
  findPromising(bounds, windows);
  const best = new BestList(count, byScore);
  const assured = isPlain ? Math.max(leastImpact * clauses[0].weight, promised[count - 1] ?? 0) : 0;
  let threshold = Math.max(1, Math.round(least * SCORE_SCALE), assured);

  function visit({ index: part, first, sources, peaks, accepted }: Part, window: number): void {
    bounds[first + window] = -1;
    for (const source of sources) source.bound = peaks[source.peaksAt + window] * source.clause.weight;
    const found = scoreWindow(sources, window, threshold, accepted);
    if (found === 0) return;
    const ties = snapshot.parts[part].segment.column('locationHash');
    for (let i = 0; i < found; i++) {
      const doc = (window << WINDOW_SHIFT) | slots[i];
      if (scores[i] < threshold || (verify && !verify(part, doc))) continue;
      best.offer({ part, doc, score: scores[i], tie: ties.get(doc) });
      threshold = best.last?.score ?? threshold;
    }
  }

  for (let turn = 0; turn < WINDOWS_BY_PROMISE && promised[turn] >= threshold; turn++) {
    const window = promising[turn];
    let at = parts.length - 1;
    while (parts[at].first > window) at--;
    visit(parts[at], window - parts[at].first);
  }
  const isSettled = promised[WINDOWS_BY_PROMISE - 1] < threshold;
  for (let window = 0, at = 0; window < windows && !isSettled; window++) {
    if (bounds[window] < threshold) continue;
    while (at + 1 < parts.length && parts[at + 1].first <= window) at++;
    visit(parts[at], window - parts[at].first);
  }
  const sorted = best.sorted();
  for (const entry of sorted) entry.score /= SCORE_SCALE;
  return sorted;
}
