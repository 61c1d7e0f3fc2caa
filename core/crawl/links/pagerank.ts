import { setImmediate as breathe } from 'node:timers/promises';

const DAMPING = 0.85;
/** The ranks have settled when a round moves less than this much of the whole. */
const SETTLED = 1e-7;

/**
 * `links[page]` lists the pages that it links to. The ranks sum to 1. A page with no links shares its rank among
 * all pages. Other work on this thread gets a turn between rounds.
 */
export async function pageRank(links: Int32Array[]): Promise<Float64Array> {
  const count = links.length;
  let ranks = new Float64Array(count).fill(1 / count);
  let next = new Float64Array(count);
  for (let moved = 1; moved > SETTLED; [ranks, next] = [next, ranks]) {
    moved = round(links, ranks, next);
    await breathe();
  }
  return ranks;
}

function round(links: Int32Array[], ranks: Float64Array, next: Float64Array): number {
  const count = links.length;
  let dangling = 0;
  next.fill(0);
  for (let page = 0; page < count; page++) {
    const targets = links[page];
    if (targets.length === 0) dangling += ranks[page];
    const share = ranks[page] / targets.length;
    for (let link = 0; link < targets.length; link++) next[targets[link]] += share;
  }
  const base = (1 - DAMPING + DAMPING * dangling) / count;
  let moved = 0;
  for (let page = 0; page < count; page++) {
    next[page] = base + DAMPING * next[page];
    moved += Math.abs(next[page] - ranks[page]);
  }
  return moved;
}
