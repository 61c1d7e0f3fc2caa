// Turns the link graph into ranks, lists of incoming links and anchor texts. Only what has changed is written.
import { PAGE_RANKS, type RowChange } from '../../index/types.ts';
import type { CrawlHost } from '../host.ts';
import type { Ledger } from '../pass/ledger.ts';
import { PAGES, pageKey, REFERRERS, TOP_PAGES } from '../records.ts';
import type { AnchorTally } from './anchors.ts';
import type { Graph } from './graph.ts';
import { pageRank } from './pagerank.ts';

const TOP_PAGE_COUNT = 2000;
/** A rank that has moved by less than this share changes no order worth a write. */
const RANK_TOLERANCE = 0.005;
const PAGES_REBUILT_AT_ONCE = 128;

function same<Value>(a: Value[] = [], b: Value[] = []): boolean {
  return a.length === b.length && a.every((value, index) => value === b[index]);
}

export async function publishRanks(graph: Graph, source: number, host: CrawlHost): Promise<void> {
  const { pages } = graph;
  const ranks = await pageRank(graph.links);
  const rows: RowChange[] = [];
  for (const [node, page] of pages.entries()) {
    // The crawl has gone on meanwhile.
    if (!page.kept) continue;
    const rank = ranks[node] * pages.length;
    const stored = host.tables.row<number>(PAGE_RANKS, page.url) ?? 0;
    if (Math.abs(rank - stored) > rank * RANK_TOLERANCE) rows.push({ table: PAGE_RANKS, key: page.url, value: rank });
    const key = pageKey(source, page.id);
    const value = graph.referrers[node];
    if (!same(value, host.tables.row<number[]>(REFERRERS, key))) rows.push({ table: REFERRERS, key, value });
  }
  const best = [...pages.keys()].sort((a, b) => ranks[b] - ranks[a]).slice(0, TOP_PAGE_COUNT);
  rows.push({ table: TOP_PAGES, key: String(source), value: best.map((node) => pages[node].id) });
  host.write(rows);
}

export async function publishAnchors(
  graph: Graph,
  tally: AnchorTally,
  ledger: Ledger,
  host: CrawlHost,
  signal: AbortSignal,
): Promise<void> {
  const chosen = tally.choose(graph.pages.map((page) => page.title ?? ''));
  const remaining = graph.pages.entries();
  const rebuildSome = async (): Promise<void> => {
    for (const [node, page] of remaining) {
      if (signal.aborted) return;
      const anchors = chosen[node];
      if (same(anchors, page.anchors) || !ledger.holds(page)) continue;
      const row = { table: PAGES, key: pageKey(ledger.source, page.id), value: { ...page, anchors } };
      await host.setAnchors(page.url, anchors, [row]);
      page.anchors = anchors;
    }
  };
  await Promise.all(Array.from({ length: PAGES_REBUILT_AT_ONCE }, rebuildSome));
}
