// What a crawl needs from the rest of Dowser. The engine implements CrawlHost; only the app has BrowserServices.
import type { Progress } from '../api/sources.ts';
import type { Item, RowChange, Tables } from '../index/types.ts';

/** A fetched page or linked file on its way to a pool worker, which hands it to `readPage`. */
export interface PageJob {
  url: string;
  bytes: Uint8Array;
  /** It has been read once, and its bytes were let go. */
  spent?: boolean;
  contentType: string;
  /** From `Last-Modified` or a sitemap, in milliseconds since 1970; 0 when unknown. */
  modified: number;
  crawled: number;
  anchors: string[];
  /** The fingerprint of the copy in the index. A page that still has it is not built again. */
  indexed?: string;
}

/** What the crawler needs to know about a page. Links come as joined strings, which cross threads cheaply. */
export interface PageReading {
  title: string;
  /** The distinct absolute URLs that it links to, one a line. */
  targets: string;
  /** For each of those a line: the texts of the links to it, as links/texts.ts joins them. */
  texts: string;
  /** Positions in `targets` of links marked `nofollow`. */
  unfollowed: number[];
  /** Positions in `targets` of the pages that it shows in frames. */
  frames: number[];
  feeds: string[];
  /** Equal for pages with the same title and text. */
  fingerprint: string;
  canonical?: string;
  /** Where a meta refresh sends the reader. */
  refresh?: string;
  noindex: boolean;
  nofollow: boolean;
  shell: boolean;
  signIn: boolean;
  /** Why some or all of its text could not be read. */
  problem?: string;
  /** None of it could. */
  unreadable: boolean;
}

/** A page whose documents are built but not yet alive. Call exactly one of the two methods. */
export interface BuiltPage {
  reading: PageReading;
  /** Makes it the item at its URL, stamped with its fingerprint. `rows` never commit before it does, but may without it. */
  keep(rows: RowChange[]): void;
  discard(): void;
}

/** Rows commit in the order of the calls, and those of one call together, so a kill leaves an earlier true state. */
export interface CrawlHost {
  /** The committed state. */
  tables: Tables;
  browser?: BrowserServices;
  /** The committed item at this URL. */
  item(url: string): Item | undefined;
  /** Resolves as soon as a worker has read the page, or with the reason why none could. */
  build(job: PageJob): Promise<BuiltPage | { failure: string }>;
  /** Queues rows, and the removal of the items at some URLs. */
  write(rows: RowChange[], remove?: string[]): void;
  /** Adds a committed page's stored documents again with new anchor texts. `rows` never commit before they do. */
  setAnchors(url: string, anchors: string[], rows: RowChange[]): Promise<void>;
  /** Resolves when all that was queued is committed. */
  flush(): Promise<void>;
  report(progress: Progress): void;
}

export interface RenderRequest {
  source: number;
  url: string;
  userAgent: string;
  /** Pass this to `mayReach` (addresses.ts) with each request that the page makes. */
  intranet: boolean;
}

/** What only a browser can do. Every argument and result is JSON, so calls can cross processes. */
export interface BrowserServices {
  /** Whether the user has signed in to this source in its own isolated session. */
  hasSession(source: number): Promise<boolean>;
  /** The `Cookie` header that the source's session would send to this URL; empty for none. */
  cookies(source: number, url: string): Promise<string>;
  /** Gives the session the `Set-Cookie` headers of a reply, so that a renewed sign-in lasts. */
  keepCookies(source: number, url: string, headers: string[]): Promise<void>;
  /** The system's proxy for a URL, as Chromium writes it: `DIRECT`, or `PROXY host:port; DIRECT`. */
  proxy(url: string): Promise<string>;
  /** The system's trusted certificates, in PEM. */
  certificates(): Promise<string[]>;
  /** Loads a page in a hidden, sandboxed window and gives its HTML once its scripts have settled. */
  render(request: RenderRequest): Promise<{ url: string; html: string }>;
}
