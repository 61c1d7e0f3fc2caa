import { isWebLocation } from '../../api/locations.ts';
import type { Snapshot } from '../../index/snapshot.ts';
import { PAGE_RANKS } from '../../index/types.ts';

/** A web page's PageRank, where its site's mean is 1; undefined for anything else. */
export function pageRankOf(snapshot: Snapshot, location: string): number | undefined {
  return isWebLocation(location) ? snapshot.row<number>(PAGE_RANKS, location) : undefined;
}
