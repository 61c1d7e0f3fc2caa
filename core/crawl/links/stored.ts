// A page's outgoing links, as one row.
import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** Shorter lists gain less than compressing them costs. */
const COMPRESSED_FROM = 2048;

export interface StoredLinks {
  /** The id of each target, or 0 for one that the crawl did not take on. */
  ids: number[];
  /** The URLs that those zeros stand for, one a line. */
  others: string | Uint8Array;
  /** A line a link, as texts.ts joins them. */
  texts: string | Uint8Array;
  /** Positions of the links that pass on no rank. */
  unfollowed: number[];
}

function pack(lines: string): string | Uint8Array {
  return lines.length < COMPRESSED_FROM ? lines : deflateRawSync(lines, { level: 1 });
}

function unpack(packed: string | Uint8Array): string[] {
  return (typeof packed === 'string' ? packed : inflateRawSync(packed).toString()).split('\n');
}

export function storeLinks(ids: number[], others: string[], texts: string, unfollowed: number[]): StoredLinks {
  return { ids, others: pack(others.join('\n')), texts: pack(texts), unfollowed };
}

/** Each link's target: a page's id, or else a URL. */
export function targetsOf({ ids, others }: StoredLinks): (number | string)[] {
  const urls = unpack(others);
  let next = 0;
  return ids.map((id) => id || urls[next++]);
}

export function textsOf({ texts }: StoredLinks): string[] {
  return unpack(texts);
}
