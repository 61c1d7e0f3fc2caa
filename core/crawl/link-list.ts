// Reads a browser's exported bookmarks, or a list of URLs, for pages to index one by one.
import { readFile, stat } from 'node:fs/promises';

import { UserError } from '../api/errors.ts';
import { decode } from '../extract/decode.ts';
import { isWebAddress, normalizeUrl } from './urls.ts';

const MAX_LINKS = 100_000;
const MAX_MEGABYTES = 200;
/** Bookmarks as JSON also hold each site's icon, under other keys. */
const URL_KEY = /^(?:ur[il]|href|link|\d+)$/i;
/** An address ends before a bracket that it did not open. */
const BALANCED = /^(?:[^()]|\([^()]*\)?)+/;

async function fromHtml(html: string): Promise<string[]> {
  const { load } = await import('cheerio/slim');
  return load(html)('a[href]')
    .toArray()
    .map((link) => link.attribs.href);
}

function fromJson(json: string): string[] | undefined {
  const urls: string[] = [];
  try {
    JSON.parse(json, (key, value) => (typeof value === 'string' && URL_KEY.test(key) ? urls.push(value) : value));
    return urls;
  } catch {
    return undefined;
  }
}

/** A line is an address alone, or holds some among other things: a table's row, a Markdown list, a note. */
function fromLine(line: string): string[] {
  if (/^(?:#|\/\/)\s*\S+$/.test(line)) return [];
  const written = line.match(/https?:\/\/(?:(?![,;|]https?:)[^\s<>"])+/gi);
  if (!written) return /\s/.test(line) || !isWebAddress(line) ? [] : [`https://${line}`];
  return written.map((url) => url.match(BALANCED)?.[0].replace(/[.,;]$/, '') ?? url);
}

/** A table's first row with an address shows its separator: whatever comes before the address, or follows its header. */
function cells(text: string): string[] {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const header = lines.map((line) =>
    line.match(/([,;|])\s*"?(?:url|link|address)\b|^"?(?:url|link|address)"?([,;|])/i),
  );
  const [, before, after] = header.find((match) => match && !match.input?.includes('://')) ?? [];
  const separator = before ?? after;
  if (!separator) return lines;
  const cell = new RegExp(`"(?:[^"]|"")*"|[^${separator}]+`, 'g');
  return lines
    .flatMap((line) => line.match(cell)?.map((value) => value.trim()) ?? [])
    .filter((value) => value.includes('://'));
}

export async function readLinkList(path: string): Promise<string[]> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new UserError(`There is no file at ${path}.`);
  if (found.size > MAX_MEGABYTES * 2 ** 20) throw new UserError(`${path} is larger than ${MAX_MEGABYTES} MB.`);
  const bytes = await readFile(path).catch(() => {
    throw new UserError(`Dowser has no permission to read ${path}.`);
  });
  const text = decode(bytes, { markup: true });
  const written = fromJson(text) ?? (/<a\s/i.test(text) ? await fromHtml(text) : cells(text).flatMap(fromLine));
  const urls = [...new Set(written.flatMap((href) => normalizeUrl(href) ?? []))];
  if (urls.length === 0) {
    throw new UserError(`${path} holds no web address. Export your bookmarks as HTML, or write one address a line.`);
  }
  if (urls.length > MAX_LINKS) throw new UserError(`${path} holds more than 100,000 addresses. Split it in parts.`);
  return urls;
}
