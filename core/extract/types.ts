import type { Content } from '../api/content.ts';
import type { Source } from './source.ts';

export type Input =
  { name: string; path: string } | { name: string; bytes: Uint8Array; contentType?: string; url?: string };

export interface OcrOptions {
  /** Paths of Tesseract `.traineddata` files. English is always read, whether or not `eng` is listed. */
  languages: string[];
  /** Read pictures too, and not only scanned PDF pages. */
  pictures: boolean;
}

export interface ExtractOptions {
  /** A small file is read into this, and a text may lie in it. That spares the collector a buffer for each file. */
  readBuffer?: Buffer;
  /** Asked with each archive member's or attachment's own path, before it is opened. */
  admit?(memberPath: string): boolean;
  ocr?: OcrOptions;
  /** Called at each sign of progress: a page, a member, a block of a stream. */
  heartbeat?(): void;
}

export interface Link {
  /** Absolute, http or https, with no fragment. */
  url: string;
  /** The distinct texts of the page's links to `url`, a line each. */
  text: string;
  /** The same for links with a fragment, which name a part of the page; these are not in `text`. */
  partText?: string;
  /** Every link to `url` has `rel="nofollow"`. */
  nofollow?: boolean;
  /** The page shows `url` in a frame. */
  frame?: boolean;
}

/** What a crawler needs to know about a page. Every URL is absolute. */
export interface PageFacts {
  /** In document order, each URL once. */
  links: Link[];
  canonical?: string;
  noindex: boolean;
  nofollow: boolean;
  /** Where a `<meta http-equiv="refresh">` leads, if that is another page. */
  refresh?: { url: string; seconds: number };
  feeds: string[];
  /** Next to nothing shows until its scripts have run. */
  scriptShell: boolean;
  /** A password form and little else. */
  signIn: boolean;
}

export interface Extracted extends Content {
  /** The path inside the container, unique; nested ones are joined by MEMBER_SEPARATOR. Absent for the input itself. */
  member?: string;
  size: number;
  /** Why some or all of it could not be read, in plain words. */
  problem?: string;
  /** It has scanned pages, which the `ocr` option would read. */
  needsOcr?: boolean;
  /** For HTML that came with a `url`. */
  page?: PageFacts;
}

/** A file inside another. In a streamed container it can be opened only until the next one is asked for. */
export interface Member {
  path: string;
  size: number;
  date?: number;
  /** The container made the path up, as for a mailbox's messages, so the rules on names do not apply. */
  unnamed?: boolean;
  open(name: string): Source | Promise<Source>;
}

/** What a format's reader makes of a file. `type` defaults to the one in the table of formats. */
export interface Reading extends Partial<Omit<Extracted, 'member' | 'size'>> {
  members?: Member[] | AsyncIterable<Member>;
}

/** What one input's readers share. */
export interface Context extends ExtractOptions {
  /** Counts bytes that came out of a decompressor, and throws past the limit on expansion. */
  unpacked(bytes: number): void;
}

export type Reader = (source: Source, context: Context) => Reading | Promise<Reading>;
