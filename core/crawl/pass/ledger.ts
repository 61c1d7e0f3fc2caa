// Everything known about a site's pages while it is crawled, and the rows that keep the store in step with it.

import { detached } from '../../api/strings.ts';
import { PAGE_RANKS, type RowChange } from '../../index/types.ts';
import type { CrawlHost } from '../host.ts';
import type { StoredLinks } from '../links/stored.ts';
import {
  erasureRows,
  LINKS,
  MAX_HOPS,
  PAGE_IDS,
  PAGES,
  type PageRecord,
  PROBLEMS,
  pageKey,
  pagesOf,
  urlKey,
} from '../records.ts';

export type Lead = Pick<PageRecord, 'depth' | 'drift' | 'hops' | 'intranet'>;

export function redirects(page: PageRecord): boolean {
  return page.defers?.relation === 'moved' || page.defers?.relation === 'detour';
}

export class Ledger {
  readonly source: number;
  lastId = 0;
  /** How many pages are in the index. */
  kept = 0;
  readonly #host: CrawlHost;
  readonly #byUrl = new Map<string, PageRecord>();
  readonly #byFingerprint = new Map<string | undefined, PageRecord>();
  readonly #withProblemRow = new Set<PageRecord>();
  readonly #changed = new Set<PageRecord>();
  #rows: RowChange[] = [];

  constructor(source: number, host: CrawlHost) {
    this.source = source;
    this.#host = host;
    for (const page of pagesOf(host.tables, source)) {
      this.#byUrl.set(page.url, page);
      this.lastId = page.id;
      if (page.problem) this.#withProblemRow.add(page);
      if (!page.kept) continue;
      this.kept++;
      this.#byFingerprint.set(page.fingerprint, page);
    }
  }

  /** In the order of discovery. */
  pages(): Iterable<PageRecord> {
    return this.#byUrl.values();
  }

  get size(): number {
    return this.#byUrl.size;
  }

  find(url: string): PageRecord | undefined {
    return this.#byUrl.get(url);
  }

  add(url: string, { depth, drift, hops, intranet }: Lead): PageRecord {
    const page = { id: ++this.lastId, url: detached(url), depth, drift, hops, intranet, visited: 0, kept: false };
    this.#byUrl.set(page.url, page);
    this.#rows.push({ table: PAGE_IDS, key: urlKey(this.source, page.url), value: page.id });
    this.touch(page);
    return page;
  }

  /** Notes that a page's record has changed. */
  touch(page: PageRecord): void {
    this.#changed.add(page);
  }

  setLinks(page: PageRecord, links: StoredLinks | undefined): void {
    this.#rows.push({ table: LINKS, key: pageKey(this.source, page.id), value: links });
  }

  /** The page and those that it leads to in turn, while `follows` holds. */
  chain(page: PageRecord, follows: (page: PageRecord) => boolean): PageRecord[] {
    const chain = [page];
    for (let at = page; at.defers && follows(at) && chain.length <= MAX_HOPS; ) {
      const next = this.find(at.defers.url);
      if (!next || chain.includes(next)) break;
      chain.push(next);
      at = next;
    }
    return chain;
  }

  /** Where a page's redirects and canonical links end. */
  destination(page: PageRecord): PageRecord {
    return this.chain(page, (at) => at === page || !at.kept).at(-1) as PageRecord;
  }

  /** The indexed page that has this content. */
  original(fingerprint: string | undefined): PageRecord | undefined {
    const page = this.#byFingerprint.get(fingerprint);
    return page?.kept && page.fingerprint === fingerprint && !page.defers ? page : undefined;
  }

  /** Whether the committed item at the page's URL is this source's. */
  holds(page: PageRecord): boolean {
    return this.#host.item(page.url)?.source === this.source;
  }

  belongsElsewhere(page: PageRecord): boolean {
    return (this.#host.item(page.url)?.source ?? this.source) !== this.source;
  }

  markKept(page: PageRecord): void {
    if (!page.kept) this.kept++;
    page.kept = true;
    this.#byFingerprint.set(page.fingerprint, page);
  }

  /** Takes a page out of the index. After a kill its item may be there though its record does not say so. */
  drop(page: PageRecord): void {
    const removes = page.kept ? !this.belongsElsewhere(page) : this.holds(page);
    if (page.kept) this.kept--;
    page.kept = false;
    page.anchors = undefined;
    this.touch(page);
    if (removes) this.#host.write([...this.takeRows(), { table: PAGE_RANKS, key: page.url }], [page.url]);
  }

  /** Forgets a page that is not in the index and that nothing links to. */
  erase(page: PageRecord): void {
    this.#byUrl.delete(page.url);
    this.#changed.delete(page);
    this.#rows.push(...erasureRows(this.source, page));
  }

  /** The changes since the last call. Records are copied, because they go on changing while their rows wait. */
  takeRows(): RowChange[] {
    const rows = this.#rows;
    for (const page of this.#changed) {
      const key = pageKey(this.source, page.id);
      rows.push({ table: PAGES, key, value: withoutUndefined(page) });
      if (page.problem) {
        this.#withProblemRow.add(page);
        rows.push({ table: PROBLEMS, key, value: { location: page.url, reason: page.problem } });
      } else if (this.#withProblemRow.delete(page)) {
        rows.push({ table: PROBLEMS, key });
      }
    }
    this.#rows = [];
    this.#changed.clear();
    return rows;
  }

  save(): void {
    const rows = this.takeRows();
    if (rows.length > 0) this.#host.write(rows);
  }
}

function withoutUndefined(page: PageRecord): Partial<PageRecord> {
  const copy: Record<string, unknown> = {};
  for (const field in page)
    if (page[field as keyof PageRecord] !== undefined) copy[field] = page[field as keyof PageRecord];
  return copy;
}
