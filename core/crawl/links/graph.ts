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

class GraphBuilder implements Graph {
  readonly pages: PageRecord[];
  readonly links: Int32Array[];
  readonly referrers: number[][];
  readonly linked: Uint8Array;
  readonly #ledger: Ledger;
  /** By page id. A link to a redirect or a copy counts for the page that it stands for. */
  readonly #nodeOf: Int32Array;
  /** By node, the id of the last page that linked to it, so that each page counts once. */
  readonly #lastLinkedFrom: Int32Array;

  constructor(ledger: Ledger, known: PageRecord[]) {
    this.#ledger = ledger;
    this.pages = known.filter((page) => page.kept);
    this.links = this.pages.map(() => new Int32Array());
    this.referrers = this.pages.map(() => []);
    this.linked = new Uint8Array(ledger.lastId + 1);
    this.#lastLinkedFrom = new Int32Array(this.pages.length);
    this.#nodeOf = new Int32Array(ledger.lastId + 1).fill(NO_NODE);
    for (const [node, page] of this.pages.entries()) this.#nodeOf[page.id] = node;
    for (const page of known) if (!page.kept) this.#nodeOf[page.id] = this.#nodeOf[ledger.destination(page).id];
  }

  add(page: PageRecord, row: StoredLinks, anchors?: AnchorTally): void {
    const ids = targetsOf(row).map((to) => (typeof to === 'number' ? to : (this.#ledger.find(to)?.id ?? 0)));
    for (const id of ids) this.linked[id] = 1;
    const from = this.#nodeOf[page.id];
    if (this.pages[from] !== page) return;
    const nodes = this.#refer(page.id, ids);
    for (const link of row.unfollowed) nodes[link] = NO_NODE;
    this.links[from] = nodes.filter((node) => node !== NO_NODE);
    anchors?.add(nodes, textsOf(row));
  }

  /** Notes the page among its targets' referrers, and gives the node that each link counts for. */
  #refer(page: number, ids: number[]): Int32Array {
    const nodes = new Int32Array(ids.length).fill(NO_NODE);
    for (let link = 0; link < ids.length; link++) {
      const to = ids[link] < this.#nodeOf.length ? this.#nodeOf[ids[link]] : NO_NODE;
      if (to === NO_NODE || to === this.#nodeOf[page] || this.#lastLinkedFrom[to] === page) continue;
      this.#lastLinkedFrom[to] = page;
      if (this.referrers[to].length < 2 * MAX_REFERRERS) this.referrers[to].push(page, link);
      nodes[link] = to;
    }
    return nodes;
  }
}

export async function readGraph(ledger: Ledger, tables: Tables, anchors?: AnchorTally): Promise<Graph> {
  const known = [...ledger.pages()];
  const graph = new GraphBuilder(ledger, known);
  const add = (page: PageRecord): void => {
    const row = tables.row<StoredLinks>(LINKS, pageKey(ledger.source, page.id));
    if (row) graph.add(page, row, anchors);
  };
  for (let start = 0; start < known.length; start += PAGES_BETWEEN_BREATHS) {
    known.slice(start, start + PAGES_BETWEEN_BREATHS).forEach(add);
    await breathe();
  }
  return graph;
}
