// The rows that a crawl keeps beside the index. A page has one row in each table, however many links it has.
import type { Progress } from '../api/sources.ts';
import { PAGE_RANKS, type RowChange, type Tables } from '../index/types.ts';

/** Source to CrawlState. */
export const STATES = 'crawl-states';
/** Source and page id to PageRecord. Those not yet visited in this pass are the frontier. */
export const PAGES = 'crawl-pages';
/** Source and URL to page id. */
export const PAGE_IDS = 'crawl-ids';
/** Source and page id to Problem, so that listing them reads no other page. */
export const PROBLEMS = 'crawl-problems';
/** Source and page id to StoredLinks. */
export const LINKS = 'crawl-links';
/** Source and page id to pairs of numbers: the id of a page that links to it, and that link's position there. */
export const REFERRERS = 'crawl-referrers';
/** Source to the ids of its best-ranked pages, best first. */
export const TOP_PAGES = 'crawl-top';

/** The longest chain of redirects that is followed. */
export const MAX_HOPS = 10;

/** How a page defers to another: by a permanent or temporary redirect, by naming it canonical, or by repeating it. */
export type Relation = 'moved' | 'detour' | 'canonical' | 'copy';

export interface PageRecord {
  /** Counted from 1 within the source. */
  id: number;
  url: string;
  /** Links from the nearest seed. */
  depth: number;
  /** See rules/traps.ts. */
  drift: number;
  /** How many redirects or copies in a row led here. */
  hops: number;
  /** It may be on a private address. Unknown for a seed until its name has been looked up. */
  intranet?: boolean;
  /** The last pass that dealt with it. */
  visited: number;
  /** The last pass in which a sitemap or feed named it. */
  listed?: number;
  /** It is in the index. */
  kept: boolean;
  /** One of SKIPPED. */
  skipped?: string;
  problem?: string;
  defers?: { relation: Relation; url: string };
  /** The server has said that it does not exist. */
  gone?: boolean;
  signIn?: boolean;
  /** Its address has no final slash, and yet it has pages below it. */
  isFolder?: boolean;
  /** When it was indexed, its host gave a web page even for robots.txt. */
  catchAll?: boolean;
  title?: string;
  fingerprint?: string;
  anchors?: string[];
  /** What lets a later pass tell that it has not changed. */
  version?: { etag?: string; lastModified?: string; lastmod?: number; checked: number };
}

export interface CrawlState {
  pass: number;
  unfinished: boolean;
  /** The pass ended because the site could not be reached, and the next one carries on from there. */
  cutOff?: boolean;
  /** For each host that has asked to be left alone, until when. */
  holds: Record<string, number>;
  /** A digest of the options that decide which pages belong. */
  rules: string;
  /** The app crawled it signed in. */
  session: boolean;
  feeds: string[];
  /** How many links each rule turned away in this pass, before they became pages. */
  refused: Record<string, number>;
  /** Those and the pages that were skipped. */
  skipped: Record<string, number>;
  progress: Progress;
}

/** Ids are padded so that key order is the order of discovery. */
export function pageKey(source: number, id: number): string {
  return `${source}/${String(id).padStart(8, '0')}`;
}

export function urlKey(source: number, url: string): string {
  return `${source}/${url}`;
}

export function stateOf(tables: Tables, source: number): CrawlState | undefined {
  return tables.row<CrawlState>(STATES, String(source));
}

export function pageById(tables: Tables, source: number, id: number): PageRecord | undefined {
  return tables.row<PageRecord>(PAGES, pageKey(source, id));
}

export function pageByUrl(tables: Tables, source: number, url: string): PageRecord | undefined {
  const id = tables.row<number>(PAGE_IDS, urlKey(source, url));
  return id === undefined ? undefined : pageById(tables, source, id);
}

export function* pagesOf(tables: Tables, source: number): Iterable<PageRecord> {
  for (const { value } of tables.rows<PageRecord>(PAGES, `${source}/`)) yield value;
}

/** Deletes every row of one page. */
export function erasureRows(source: number, page: PageRecord): RowChange[] {
  return [
    ...[PAGES, PROBLEMS, LINKS, REFERRERS].map((table) => ({ table, key: pageKey(source, page.id) })),
    { table: PAGE_IDS, key: urlKey(source, page.url) },
    ...(page.kept ? [{ table: PAGE_RANKS, key: page.url }] : []),
  ];
}

/** Ends the pass where it stands. The next one starts afresh. */
export function cancelRows(tables: Tables, source: number): RowChange[] {
  const state = stateOf(tables, source);
  return state ? [{ table: STATES, key: String(source), value: { ...state, unfinished: false, cutOff: false } }] : [];
}

export function forgetRows(tables: Tables, source: number): RowChange[] {
  return [
    ...[...pagesOf(tables, source)].flatMap((page) => erasureRows(source, page)),
    ...[STATES, TOP_PAGES].map((table) => ({ table, key: String(source) })),
  ];
}
