// Fetches a site's sitemaps and feeds beside the crawl, and queues what they name.
import { ignoreFetchFailure } from '../http/failures.ts';
import type { PageRecord } from '../records.ts';
import { MAX_LIST_BYTES, type PageList, parseList } from '../sitemaps.ts';
import { folderOf, normalizeUrl, originOf } from '../urls.ts';
import type { Site } from './site.ts';

const MAX_SITEMAPS_OF_A_HOST = 500;
/** Blogs give each article a feed of its comments. */
const MAX_FEEDS = 20;
const REDIRECTS = 5;
/** No number of links leads to a page that only a list names. */
const UNLINKED = 1_000_000;
/** Sitemaps go stale, so their word that a page has not changed holds only for so long. */
const LASTMOD_TRUST_MS = 30 * 86_400_000;

export class Lists {
  readonly #site: Site;
  readonly #onChange: (error?: unknown) => void;
  readonly #read = new Set<string>();
  readonly #sitemapsByOrigin = new Map<string, Promise<void>>();
  readonly #lastmods = new Map<PageRecord, number>();
  /** How many are being read. */
  pending = 0;

  constructor(site: Site, onChange: (error?: unknown) => void) {
    this.#site = site;
    this.#onChange = onChange;
  }

  /** Reads the sitemaps and known feeds of a page's host, once a pass. */
  explore(page: PageRecord): Promise<void> | undefined {
    if (!this.#wanted(page)) return undefined;
    const origin = originOf(page.url);
    if (!this.#sitemapsByOrigin.has(origin)) {
      this.#sitemapsByOrigin.set(origin, this.#track(this.#readSitemaps(page)));
      this.addFeeds(page, this.#site.state.feeds);
    }
    return this.#sitemapsByOrigin.get(origin);
  }

  addFeeds(page: PageRecord, urls: string[]): void {
    const { feeds } = this.#site.state;
    for (const url of urls) {
      if (!this.#wanted(page) || originOf(url) !== originOf(page.url)) continue;
      if (!feeds.includes(url) && feeds.length < MAX_FEEDS) feeds.push(url);
      if (feeds.includes(url)) this.#track(this.#readList(url, page));
    }
  }

  lastmod(page: PageRecord): number | undefined {
    return this.#lastmods.get(page);
  }

  /** Whether a sitemap says that the page has not changed since it was last fetched. */
  async vouchesFor(page: PageRecord): Promise<boolean> {
    const { version } = page;
    if (version?.lastmod === undefined || Date.now() - version.checked > LASTMOD_TRUST_MS) return false;
    await this.explore(page);
    return this.lastmod(page) === version.lastmod && version.lastmod < version.checked;
  }

  /** Keeps each page's `lastmod` with it, for the next pass to compare. */
  #note(page: PageRecord, lastmod: number | undefined): void {
    page.listed = this.#site.state.pass;
    if (!page.kept) this.#site.ledger.touch(page);
    if (lastmod === undefined) return;
    this.#lastmods.set(page, lastmod);
    if (page.visited !== page.listed || !page.version || page.problem) return;
    page.version = { ...page.version, lastmod };
    this.#site.ledger.touch(page);
  }

  /** With a depth limit the user has asked for what is linked, and lists are not links. */
  #wanted(page: PageRecord): boolean {
    return this.#site.options.depth === undefined && this.#site.scope.isOwnSite(page.url);
  }

  async #track(work: Promise<unknown>): Promise<void> {
    this.pending++;
    const failure = await work.then(
      () => undefined,
      (error) => error,
    );
    this.pending--;
    this.#onChange(failure);
  }

  async #readSitemaps(page: PageRecord): Promise<void> {
    const { client, ledger, maxPages } = this.#site;
    const origin = originOf(page.url);
    const robots = await client.robots(page.url, page.intranet ?? false).catch(ignoreFetchFailure);
    const named = robots?.sitemaps.flatMap((url) => normalizeUrl(url, origin) ?? []) ?? [];
    const sitemaps = new Set(named.length > 0 ? named : [`${origin}/sitemap.xml`, `${folderOf(page.url)}sitemap.xml`]);
    for (const url of sitemaps) {
      const list = await this.#readList(url, page);
      for (const nested of list?.sitemaps ?? []) if (sitemaps.size < MAX_SITEMAPS_OF_A_HOST) sitemaps.add(nested.url);
      if (ledger.kept >= maxPages) return;
    }
  }

  /** A list that cannot be had is no failure: most hosts have none. */
  async #readList(url: string, from: PageRecord): Promise<PageList | undefined> {
    if (this.#read.has(url)) return undefined;
    this.#read.add(url);
    const { client, admission, ledger } = this.#site;
    try {
      const intranet = (await client.kindOf(from.url, from.intranet ?? false)) !== 'public';
      const answer = await client.follow(url, intranet, { maxBytes: () => MAX_LIST_BYTES }, REDIRECTS);
      if (!answer.body) return undefined;
      const list = await parseList(answer.body, answer.url);
      for (const { url, lastmod } of list.pages) {
        const page = admission.offer(url, { depth: UNLINKED, drift: 0, hops: 0, intranet: answer.intranet });
        if (page) this.#note(page, lastmod);
      }
      ledger.save();
      this.#onChange();
      return list;
    } catch (error) {
      return ignoreFetchFailure(error);
    }
  }
}
