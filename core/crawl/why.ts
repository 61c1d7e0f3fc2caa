// Says in plain words why a URL is, or is not, among a site's pages.
import type { Source } from '../api/status.ts';
import type { Tables } from '../index/types.ts';
import { MAX_HOPS, type PageRecord, pageByUrl, stateOf } from './records.ts';
import { SKIPPED } from './rules/reasons.ts';
import { Scope } from './rules/scope.ts';
import { Traps } from './rules/traps.ts';
import { folderOf, seedsOf, typedUrl } from './urls.ts';

function aboutKnown(page: PageRecord): string {
  if (page.kept) return page.problem ? `It is indexed, but its last check failed. ${page.problem}` : 'It is indexed.';
  if (page.problem) return `It could not be indexed. ${page.problem}`;
  if (page.skipped === SKIPPED.redirect) return `It redirects to ${page.defers?.url}.`;
  if (page.skipped === SKIPPED.duplicate) return `It is a copy of ${page.defers?.url}, which stands for it.`;
  return page.skipped ? `It was left out: ${page.skipped}.` : 'It has been found, and not yet fetched.';
}

function scopeOf(tables: Tables, source: Source): Scope {
  const scope = new Scope(source.options);
  for (const seed of seedsOf(source)) {
    let landing = seed;
    for (let hop = 0; hop < MAX_HOPS; hop++) {
      const page = pageByUrl(tables, source.id, landing);
      if (page?.isFolder) landing = `${landing}/`;
      if (page?.skipped !== SKIPPED.redirect || !page.defers) break;
      landing = page.defers.url;
    }
    scope.setFolder(seed, folderOf(landing));
  }
  return scope;
}

/** Undefined when the URL has nothing to do with this source. */
export function whyPage(tables: Tables, source: Source, address: string): string | undefined {
  const url = typedUrl(address);
  if (!url) return undefined;
  const page = pageByUrl(tables, source.id, url);
  if (page) return aboutKnown(page);
  const scope = scopeOf(tables, source);
  if (!scope.isOwnSite(url)) return undefined;
  const refusal = scope.refusal(url) ?? (new Traps().catches(url, 0) ? SKIPPED.endless : undefined);
  if (refusal) return `It was left out of ${source.location}: ${refusal}.`;
  if (stateOf(tables, source.id)?.unfinished) return `The crawl of ${source.location} has not come to it yet.`;
  const within = source.options.depth === undefined ? '' : ' within the depth limit';
  return `No link that the crawl of ${source.location} followed${within} leads to it, or it is not a page or a document.`;
}
