// Builds the graph of a site's indexed pages from the committed rows of links.
import { setImmediate as breathe } from 'node:timers/promises';
import type { Tables } from '../../index/types.ts';
import type { Ledger } from '../pass/ledger.ts';
import { LINKS, type PageRecord, pageKey } from '../records.ts';
import type { AnchorTally } from './anchors.ts';
import { type StoredLinks, targetsOf, textsOf } from './stored.ts';

const PAGES_BETWEEN_BREATHS = 256;
/** How many incoming links are listed for a page. All of them count towards its rank. */
const MAX_REFERRERS = 1000;
const NO_NODE = -1;

/** A node is a position in `pages`. */
export interface Graph {
  pages: PageRecord[];
  links: Int32Array[];
  /** As the REFERRERS table holds them. */
  referrers: number[][];
  /** By page id, 1 if any page links to it. */
  linked: Uint8Array;
}

/** A link to a redirect or a copy counts for the page that it stands for. */
export async function readGraph(ledger: Ledger, tables: Tables, anchors?: AnchorTally): Promise<Graph> {
  const known = [...ledger.pages()];
  const pages = known.filter((page) => page.kept);
  const nodeOf = new Int32Array(ledger.lastId + 1).fill(NO_NODE);
  for (const [node, page] of pages.entries()) nodeOf[page.id] = node;
  for (const page of known) if (!page.kept) nodeOf[page.id] = nodeOf[ledger.destination(page).id];

  const graph: Graph = {
    pages,
    links: pages.map(() => new Int32Array()),
    referrers: pages.map(() => []),
    linked: new Uint8Array(nodeOf.length),
  };
  const lastLinkedFrom = new Int32Array(pages.length);
  for (const [position, page] of known.entries()) {
    if (position % PAGES_BETWEEN_BREATHS === 0) await breathe();
    const row = tables.row<StoredLinks>(LINKS, pageKey(ledger.source, page.id));
    if (!row) continue;
    const from = nodeOf[page.id];
    const texts = anchors && page.kept ? textsOf(row) : undefined;
    const unfollowed = new Set(row.unfollowed);
    const targets = targetsOf(row);
    const followed: number[] = [];
    for (let link = 0; link < targets.length; link++) {
      const target = targets[link];
      const id = typeof target === 'number' ? target : (ledger.find(target)?.id ?? 0);
      graph.linked[id] = 1;
      const to = nodeOf[id] ?? NO_NODE;
      if (!page.kept || to === NO_NODE || to === from || lastLinkedFrom[to] === page.id) continue;
      lastLinkedFrom[to] = page.id;
      if (graph.referrers[to].length < 2 * MAX_REFERRERS) graph.referrers[to].push(page.id, link);
      if (unfollowed.size > 0 && unfollowed.has(link)) continue;
      followed.push(to);
      if (texts) anchors?.add(to, texts[link]);
    }
    if (page.kept) graph.links[from] = Int32Array.from(followed);
  }
  return graph;
}
