import type { Bitset } from '../../index/bitset.ts';
import { MAX_WINDOWS, WINDOW_SHIFT, WINDOW_WORDS } from '../../index/postings/layout.ts';
import { blockFor } from '../../index/segment/scratch.ts';
import type { Snapshot } from '../../index/snapshot.ts';
import type { Matches } from '../match/matcher.ts';
import { BestList, byScore, type Scored } from './best-list.ts';
import { type Clause, SCORE_SCALE } from './bm25.ts';
import { type Source, scores, scoreWindow, slots } from './window-scorer.ts';

/** This many of the most promising windows go first, to raise the threshold early. The rest go in stored order. */
const WINDOWS_BY_PROMISE = 12;

export interface Candidates {
  /** Default: all live documents. */
  within?: Matches;
  /** A last, costly test, made only of documents that score well enough. */
  verify?: (part: number, doc: number) => boolean;
  /** Lower scores are of no interest. */
  least?: number;
}

interface Part {
  sources: Source[];
  peaks: Int32Array;
  accepted?: Bitset;
}

function hasAny(bits: Bitset, from: number, to: number): boolean {
  for (let i = from, end = Math.min(to, bits.length); i < end; i++) if (bits[i] !== 0) return true;
  return false;
}

/** Opens the clauses in one segment, and appends each of its windows that can hold a match, with its best score. */
function openPart(
  snapshot: Snapshot,
  clauses: Clause[],
  part: number,
  within: Matches | undefined,
  windows: number[],
  bounds: number[],
): Part | undefined {
  const live = snapshot.parts[part];
  const { segment } = live;
  if (within && !hasAny(within[part], 0, Infinity)) return undefined;
  const block = blockFor(clauses.length * segment.windows * 4);
  const peaks = block.words;
  let peaksAt = block.take(clauses.length * segment.windows * 4) >> 2;
  const sources: Source[] = [];
  for (const clause of clauses) {
    const postings = clause.lists.scored(part);
    if (!postings && clause.required) return undefined;
    if (!postings) continue;
    const lengths = segment.lengths(clause.lists.inHead ? 'headLengths' : 'lengths');
    for (let window = 0; window < segment.windows; window++) peaks[peaksAt + window] = 0;
    postings.raisePeaks(clause.impacts, lengths, peaks, peaksAt);
    sources.push({ clause, postings, lengths, peaksAt, bound: 0 });
    peaksAt += segment.windows;
  }
  for (let window = 0; window < segment.windows; window++) {
    let bound = 0;
    for (const source of sources) {
      const peak = peaks[source.peaksAt + window];
      bound += peak === 0 && source.clause.required ? -Infinity : peak * source.clause.weight;
    }
    if (bound <= 0 || (within && !hasAny(within[part], window * WINDOW_WORDS, (window + 1) * WINDOW_WORDS))) continue;
    windows.push(part * MAX_WINDOWS + window);
    bounds.push(bound);
  }
  return { sources, peaks, accepted: within?.[part] ?? (live.state.deleted > 0 ? live.live : undefined) };
}

/** 0 where there are fewer values. */
function nthHighest(values: number[], n: number): number {
  if (values.length < n || n === 0) return 0;
  const highest = values.slice(0, n).fill(0);
  for (const value of values) {
    if (value <= highest[n - 1]) continue;
    let at = n - 1;
    for (; at > 0 && highest[at - 1] < value; at--) highest[at] = highest[at - 1];
    highest[at] = value;
  }
  return highest[n - 1];
}

function mostPromising(bounds: number[]): number {
  let best = 0;
  for (let i = 1; i < bounds.length; i++) if (bounds[i] > bounds[best]) best = i;
  return best;
}

/** The `count` best documents that have any clause's term and every required one, best first. */
export function topScores(
  snapshot: Snapshot,
  clauses: Clause[],
  count: number,
  { within, verify, least = 0 }: Candidates = {},
): Scored[] {
  const ordered = clauses.toSorted((a, b) => Number(b.required) - Number(a.required) || a.lists.size - b.lists.size);
  const windows: number[] = [];
  const bounds: number[] = [];
  const parts = snapshot.parts.map((_, part) => openPart(snapshot, ordered, part, within, windows, bounds));
  const best = new BestList(count, byScore);
  // With one list and nothing to rule a document out, each window's bound is some document's score.
  const boundsAreScores = clauses.length === 1 && !verify && parts.every((part) => !part?.accepted);
  let threshold = Math.max(Math.round(least * SCORE_SCALE), boundsAreScores ? nthHighest(bounds, count) : 0);

  function visit(index: number): void {
    const part = (windows[index] / MAX_WINDOWS) | 0;
    const window = windows[index] % MAX_WINDOWS;
    const { sources, peaks, accepted } = parts[part] as Part;
    bounds[index] = -1;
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

  for (let turn = 0; turn < Math.min(boundsAreScores ? 0 : WINDOWS_BY_PROMISE, bounds.length); turn++) {
    const index = mostPromising(bounds);
    if (bounds[index] < threshold) break;
    visit(index);
  }
  for (let index = 0; index < bounds.length; index++) if (bounds[index] >= threshold) visit(index);
  const sorted = best.sorted();
  for (const entry of sorted) entry.score /= SCORE_SCALE;
  return sorted;
}
