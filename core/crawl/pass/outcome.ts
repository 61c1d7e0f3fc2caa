// What the user is told about a site as a whole when a pass ends.
import type { PageRecord } from '../records.ts';
import { SKIPPED } from '../rules/reasons.ts';
import { hostOf } from '../urls.ts';
import type { Site } from './site.ts';

export interface CrawlOutcome {
  state: 'idle' | 'offline' | 'failed' | 'paused';
  message?: string;
  /** This process cannot crawl the site, so it stays due for the app. */
  postponed?: boolean;
}

function complaintAbout(page: PageRecord): string | undefined {
  if (page.skipped === SKIPPED.robots) return 'This site forbids crawling in its robots.txt.';
  return page.problem;
}

export function outcomeOf(site: Site): CrawlOutcome {
  const { seeds, frontier, ledger, maxPages } = site;
  const landings = seeds.all.map((seed) => seeds.landing(seed));
  // A few dead links in a list of bookmarks say nothing about the list.
  const isList = site.options.depth === 0 && landings.length > 1;
  const first = (holds: (page: PageRecord) => unknown): PageRecord | undefined =>
    isList && !landings.every(holds) ? undefined : landings.find(holds);

  const isDown = (page: PageRecord): unknown => frontier.laneOf(page.url).down;
  const unreachable = first(isDown);
  if (unreachable) {
    const reason = frontier.laneOf(unreachable.url).down;
    const kept = ledger.kept > 0 ? ' Its pages stay searchable.' : '';
    // An offline site is tried again soon, which one dead seed among several must not bring on the others.
    return {
      state: landings.every(isDown) ? 'offline' : 'idle',
      message: `Cannot reach ${hostOf(unreachable.url)}. ${reason}${kept}`,
    };
  }
  const skipped = site.tally.skipped();
  const refusing = first(complaintAbout);
  if (refusing) {
    const message = `${landings.length > 1 ? `${refusing.url}: ` : ''}${complaintAbout(refusing)}`;
    return { state: ledger.kept > 0 ? 'idle' : 'failed', message };
  }
  if (skipped[SKIPPED.limit]) {
    const limit = maxPages.toLocaleString('en');
    return {
      state: 'idle',
      message: `The crawl stopped at its limit of ${limit} pages. Raise the limit to get the rest.`,
    };
  }
  if (ledger.kept === 0 && skipped[SKIPPED.noindex]) {
    return { state: 'idle', message: 'This site forbids indexing: its pages are marked noindex.' };
  }
  if (ledger.kept === 0 && skipped[SKIPPED.otherSource]) {
    return { state: 'idle', message: 'Its pages are already indexed under another source.' };
  }
  return { state: 'idle', message: ledger.kept === 0 ? 'No page or document was found at this address.' : undefined };
}
