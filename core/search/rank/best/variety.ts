import { isWebLocation } from '../../../api/locations.ts';

/** What is left of the score of the first, second, third... hit from one site or with one title, when there are others. */
const SHARE_BY_TURN = [1, 1, 1, 0.95, 0.9, 0.8, 0.65, 0.4, 0.15, 0.05];

/** A web page's host; empty for anything local. */
export function siteOf(location: string): string {
  return isWebLocation(location) ? location.split('/', 3)[2] : '';
}

/** For hits in order of score, the share of its score that each keeps. An empty group is no group. */
export function crowdingShares(groups: string[]): number[] {
  const turns = new Map<string, number>();
  const isMixed = groups.some((group) => group !== groups[0]);
  return groups.map((group) => {
    const turn = turns.get(group) ?? 0;
    turns.set(group, turn + 1);
    return isMixed && group !== '' ? SHARE_BY_TURN[Math.min(turn, SHARE_BY_TURN.length - 1)] : 1;
  });
}
