// Reads the lists that a site keeps of its own pages: sitemaps, indexes of sitemaps, and RSS and Atom feeds.

import { Parser } from 'htmlparser2';
import { decode } from '../extract/decode.ts';
import { MEGABYTE } from '../extract/limits.ts';
import { decompress } from './http/request.ts';
import { normalizeUrl } from './urls.ts';

/** The sitemap protocol's own limit. */
export const MAX_LIST_BYTES = 50 * MEGABYTE;
const DAY_MS = 86_400_000;
const ENTRIES = new Set(['url', 'sitemap', 'item', 'entry']);
const DATES = new Set(['lastmod', 'updated', 'atom:updated']);

export interface Listed {
  url: string;
  /** The latest moment at which it may have changed. */
  lastmod?: number;
}

export interface PageList {
  pages: Listed[];
  sitemaps: Listed[];
}

function latestMoment(date: string): number | undefined {
  const moment = Date.parse(date);
  // A date with no time may mean any hour of that day, in any zone.
  return Number.isNaN(moment) ? undefined : moment + (date.includes(':') ? 0 : 1.5 * DAY_MS);
}

function parseXml(xml: string, base: string): PageList {
  const list: PageList = { pages: [], sitemaps: [] };
  let entry: Partial<Listed> = {};
  let text = '';
  const handlers: ConstructorParameters<typeof Parser>[0] = {
    onopentag(name, { href, rel = 'alternate' }) {
      text = '';
      if (ENTRIES.has(name)) entry = {};
      if (name === 'link' && href && rel === 'alternate') entry.url ??= normalizeUrl(href, base);
    },
    ontext(piece) {
      text += piece;
    },
    onclosetag(name) {
      const value = text.trim();
      if (value && (name === 'loc' || name === 'link')) entry.url ??= normalizeUrl(value, base);
      if (DATES.has(name)) entry.lastmod = latestMoment(value);
      if (!ENTRIES.has(name) || !entry.url) return;
      (name === 'sitemap' ? list.sitemaps : list.pages).push({ url: entry.url, lastmod: entry.lastmod });
      entry = {};
    },
  };
  new Parser(handlers, { xmlMode: true }).end(xml);
  return list;
}

export async function parseList(body: Buffer, base: string): Promise<PageList> {
  const gzipped = body[0] === 0x1f && body[1] === 0x8b;
  const text = decode(gzipped ? await decompress(body, 'gzip', MAX_LIST_BYTES) : body, { markup: true });
  if (/^\s*</.test(text)) return parseXml(text, base);
  const urls = text.split(/[\r\n]+/).flatMap((line) => normalizeUrl(line) ?? []);
  return { pages: urls.map((url) => ({ url })), sitemaps: [] };
}
