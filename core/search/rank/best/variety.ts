import { isWebAddress } from '../../match/conditions.ts';

/** What is left of the score of a site's first, second, third... hit, when other places have hits too. */
const SHARE_BY_TURN = [1, 1, 1, 0.95, 0.9, 0.8, 0.65, 0.4, 0.15, 0.05];

/** A web page's host; empty for anything local. */
export function siteOf(location: string): string {
  return isWebAddress(location) ? location.split('/', 3)[2] : '';
}

/** For hits in order of score, the share of its score that each keeps, so that one site does not fill the list. */
export function crowdingShares(sites: string[]): number[] {
  const turns = new Map<string, number>();
  const isMixed = sites.some((site) => site !== sites[0]);
  return sites.map((site) => {
    const turn = turns.get(site) ?? 0;
    turns.set(site, turn + 1);
    return isMixed && site !== '' ? SHARE_BY_TURN[Math.min(turn, SHARE_BY_TURN.length - 1)] : 1;
  });
}
