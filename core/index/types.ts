import type { Content } from '../api/content.ts';

/** One hit's worth of content. */
export interface IndexDocument extends Omit<Content, 'date'> {
  location: string;
  /** The file's name, searched as a field of its own. Empty for a record. */
  name: string;
  /** A record's own id. */
  id?: string;
  /** Milliseconds since 1970; 0 when unknown. */
  modified: number;
  size: number;
  /** The texts of links that point to this page. */
  anchors?: string[];
  crawled?: number;
}

/**
 * The record that a file or page was indexed. An item holds any number of documents (an archive's members, a
 * file's records), which are added, replaced and removed together.
 */
export interface Item {
  location: string;
  /** From `IndexWriter.newItemId`, new each time the documents change. */
  id: number;
  source: number;
  /** Whatever tells its source that it has not changed. */
  stamp: string;
}

/** A finished segment on its way from a worker to the writer, in shared memory. */
export interface BuiltSegment {
  bytes: Uint8Array;
  info: Omit<SegmentInfo, 'id'>;
}

export interface SegmentInfo {
  id: number;
  documents: number;
  words: number;
  bytes: number;
  /** The share of a builder's room that it took; about 1 for a full one. */
  load: number;
  /** CRC-32 of its bytes. */
  checksum: number;
}

/** Sets a row of a side table, or deletes it when `value` is undefined. */
export interface RowChange {
  table: string;
  key: string;
  value?: unknown;
}

/** What one transaction changes. */
export interface Changes {
  /** From `IndexWriter.stage`. Only documents of the items in `put` come alive; the rest are dropped. */
  segments?: SegmentInfo[];
  /** Each replaces the item at its location. With an unchanged id, the documents stay. */
  put?: Item[];
  /** Locations of items to remove, applied before `put`. */
  remove?: string[];
  rows?: RowChange[];
}

/** Reads the small records kept beside the index: a crawl's queue, links, ranks, problems. */
export interface Tables {
  row<Value>(table: string, key: string): Value | undefined;
  /** In key order. Keys may be of any length; values are whatever MessagePack holds. */
  rows<Value>(table: string, prefix?: string): Iterable<{ key: string; value: Value }>;
}

/** The side table that ranking reads: a page's location to its PageRank, scaled so that its site's mean is 1. */
export const PAGE_RANKS = 'ranks';
