// Where each seed leads. The scope is judged from there, so it moves as the seeds' redirects become known.
import type { PageRecord } from '../records.ts';
import type { Scope } from '../rules/scope.ts';
import { folderOf, withoutQuery } from '../urls.ts';
import { type Ledger, redirects } from './ledger.ts';

export class Seeds {
  readonly all: PageRecord[];
  readonly #ledger: Ledger;
  readonly #scope: Scope;
  /** For each page that has been on a seed's way, those seeds. */
  readonly #passing = new Map<PageRecord, Set<PageRecord>>();

  constructor(urls: string[], ledger: Ledger, scope: Scope) {
    this.#ledger = ledger;
    this.#scope = scope;
    this.all = urls.map((url) => ledger.find(url) ?? ledger.add(url, { depth: 0, drift: 0, hops: 0 }));
    for (const seed of this.all) this.#place(seed);
  }

  /** Whether the page is a seed or on the way from one to its landing page. */
  includes(page: PageRecord): boolean {
    const seeds = this.#passing.get(page);
    return seeds !== undefined && [...seeds].some((seed) => this.#way(seed).includes(page));
  }

  landing(seed: PageRecord): PageRecord {
    return this.#way(seed).at(-1) as PageRecord;
  }

  /** Call when a page has turned out to redirect, or not to. */
  update(page: PageRecord): void {
    for (const seed of this.#passing.get(page) ?? []) this.#place(seed);
  }

  #way(seed: PageRecord): PageRecord[] {
    return this.#ledger.chain(seed, redirects);
  }

  #place(seed: PageRecord): void {
    const way = this.#way(seed);
    for (const page of way) this.#passing.set(page, (this.#passing.get(page) ?? new Set<PageRecord>()).add(seed));
    const { url, isFolder } = way.findLast((page) => !page.signIn) ?? seed;
    this.#scope.setFolder(seed.url, isFolder ? `${withoutQuery(url)}/` : folderOf(url));
  }
}
