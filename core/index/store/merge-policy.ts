import type { SegmentState } from './store.ts';

/** This many segments of about one size become one of the next size. */
const TIER_FACTOR = 4;
/** Everything under this load is in the lowest tier. */
const SMALLEST_LOAD = 1 / 2048;
/** A merge reads its documents again, so segments over this load are left alone until they hold much waste. */
const LARGE_LOAD = 0.3;
const MAX_WASTE = 0.15;

function waste(segment: SegmentState): number {
  return Math.min(1, (segment.deletedWords + segment.deleted) / (segment.words + segment.documents));
}

function liveLoad(segment: SegmentState): number {
  return segment.load * (1 - waste(segment));
}

function tierOf(segment: SegmentState): number {
  return Math.max(0, Math.ceil(Math.log(liveLoad(segment) / SMALLEST_LOAD) / Math.log(TIER_FACTOR)));
}

/** The first segment, and as many of the others as fit in one builder with it. */
function fill(first: SegmentState, others: SegmentState[]): number[] {
  const ids = [first.id];
  let load = liveLoad(first);
  for (const other of others) {
    if (other === first || load + liveLoad(other) > 0.95) continue;
    load += liveLoad(other);
    ids.push(other.id);
  }
  return ids;
}

/** The segments most worth rewriting as one. With `purge`, any deleted document is reason enough. */
export function chooseMerge(segments: SegmentState[], purge: boolean): number[] | undefined {
  const bySize = segments.toSorted((a, b) => liveLoad(a) - liveLoad(b));
  const small = bySize.filter((segment) => liveLoad(segment) < LARGE_LOAD);
  for (const first of small) {
    const tier = small.filter((segment) => tierOf(segment) === tierOf(first));
    if (tier.length >= TIER_FACTOR)
      return fill(
        first,
        small.filter((segment) => tierOf(segment) <= tierOf(first)),
      );
  }
  const wasteful = bySize.filter((segment) => waste(segment) > (purge ? 0 : MAX_WASTE));
  const largest = wasteful.at(-1);
  if (!largest) return undefined;
  return fill(largest, [
    ...new Set([...wasteful, ...small.filter((segment) => liveLoad(segment) <= liveLoad(largest))]),
  ]);
}
