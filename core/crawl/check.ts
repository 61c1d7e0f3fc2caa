// The rows of a crawl have no checksum, so they are checked against each other.
import type { Tables } from '../index/types.ts';
import { type StoredLinks, targetsOf, textsOf } from './links/stored.ts';
import { LINKS, PAGE_IDS, PAGES, type PageRecord, pageById, pageByUrl, pageKey, urlKey } from './records.ts';
import { linkMap, siteProblems, siteSummary } from './reports.ts';

function firstFault(tables: Tables, source: number): string | undefined {
  for (const { key, value: page } of tables.rows<PageRecord>(PAGES, `${source}/`)) {
    if (key !== pageKey(source, page.id) || pageByUrl(tables, source, page.url)?.id !== page.id) {
      return `the record of ${page.url} cannot be found by its address`;
    }
  }
  for (const { key, value: id } of tables.rows<number>(PAGE_IDS, `${source}/`)) {
    const page = pageById(tables, source, id);
    if (!page || key !== urlKey(source, page.url)) return 'an address leads to no record, or to that of another page';
  }
  for (const { value: links } of tables.rows<StoredLinks>(LINKS, `${source}/`)) {
    const targets = targetsOf(links);
    if (!targets.every(Boolean) || textsOf(links).length !== targets.length) return "a page's links are incomplete";
  }
  // These throw if a row that they show cannot be decoded.
  for (const report of [siteSummary, siteProblems, linkMap]) report(tables, source);
  return undefined;
}

/** Reads a site's rows, and says what is wrong with them, if anything. */
export function checkSite(tables: Tables, source: number): string | undefined {
  try {
    return firstFault(tables, source);
  } catch {
    return 'one of its rows cannot be read';
  }
}
