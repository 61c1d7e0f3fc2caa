// What any process can tell about a site from the stored rows. Light to import.
import type { LinkMap, PageLink, Problem, Progress } from '../api/sources.ts';
import { PAGE_RANKS, type Tables } from '../index/types.ts';
import { type StoredLinks, targetsOf, textsOf } from './links/stored.ts';
import { shownText } from './links/texts.ts';
import {
  LINKS,
  type PageRecord,
  PROBLEMS,
  pageById,
  pageByUrl,
  pageKey,
  pagesOf,
  REFERRERS,
  STATES,
  stateOf,
  TOP_PAGES,
} from './records.ts';

const DEFAULT_MAP_PAGES = 200;

export function siteSummary(tables: Tables, source: number): { skipped: Record<string, number>; progress?: Progress } {
  const state = stateOf(tables, source);
  return { skipped: state?.skipped ?? {}, progress: state?.unfinished ? state.progress : undefined };
}

export function siteProblems(tables: Tables, source: number): Problem[] {
  return Array.from(tables.rows<Problem>(PROBLEMS, `${source}/`), (row) => row.value);
}

function linksOf(tables: Tables, source: number, id: number): StoredLinks | undefined {
  return tables.row<StoredLinks>(LINKS, pageKey(source, id));
}

function outgoing(row: StoredLinks | undefined, urlOf: (id: number) => string | undefined): PageLink[] {
  if (!row) return [];
  const texts = textsOf(row);
  return targetsOf(row).flatMap((target, position) => {
    const location = typeof target === 'string' ? target : urlOf(target);
    return location ? { location, text: shownText(texts[position]) } : [];
  });
}

/** Incoming links are as of the last ranking, and at most a thousand. */
export function pageLinks(tables: Tables, source: number, url: string): { incoming: PageLink[]; outgoing: PageLink[] } {
  const page = pageByUrl(tables, source, url);
  if (!page) return { incoming: [], outgoing: [] };
  const referrers = tables.row<number[]>(REFERRERS, pageKey(source, page.id)) ?? [];
  const incoming: PageLink[] = [];
  for (let at = 0; at < referrers.length; at += 2) {
    const from = pageById(tables, source, referrers[at]);
    const row = linksOf(tables, source, referrers[at]);
    if (from?.kept && row) incoming.push({ location: from.url, text: shownText(textsOf(row)[referrers[at + 1]]) });
  }
  return { incoming, outgoing: outgoing(linksOf(tables, source, page.id), (id) => pageById(tables, source, id)?.url) };
}

/** The links of every indexed page. */
export function* allLinks(tables: Tables): Iterable<{ from: string; to: string; text: string }> {
  for (const source of Array.from(tables.rows(STATES), (row) => Number(row.key))) {
    const pages = new Map(Array.from(pagesOf(tables, source), (page) => [page.id, page]));
    for (const page of pages.values()) {
      const links = page.kept ? outgoing(linksOf(tables, source, page.id), (id) => pages.get(id)?.url) : [];
      for (const { location, text } of links) yield { from: page.url, to: location, text };
    }
  }
}

/** The best-ranked pages and the links among them. */
export function linkMap(tables: Tables, source: number, limit = DEFAULT_MAP_PAGES): LinkMap {
  const pages = (tables.row<number[]>(TOP_PAGES, String(source)) ?? [])
    .slice(0, limit)
    .map((id) => pageById(tables, source, id))
    .filter((page): page is PageRecord => page?.kept === true);
  const positions = new Map(pages.map((page, position) => [page.id, position]));
  const links = new Map<string, [number, number]>();
  const add = (from: number | undefined, to: number | undefined): void => {
    if (from !== undefined && to !== undefined) links.set(`${from} ${to}`, [from, to]);
  };
  for (const [position, page] of pages.entries()) {
    for (const id of linksOf(tables, source, page.id)?.ids ?? []) add(position, positions.get(id));
    // These also hold the links that arrive by a redirect or a copy.
    const referrers = tables.row<number[]>(REFERRERS, pageKey(source, page.id)) ?? [];
    for (let at = 0; at < referrers.length; at += 2) add(positions.get(referrers[at]), position);
  }
  return {
    pages: pages.map(({ url, title }) => ({
      location: url,
      title: title || url,
      rank: tables.row<number>(PAGE_RANKS, url) ?? 0,
    })),
    links: [...links.values()],
  };
}
