// What can be decided only at the end of a pass, when it is known where every page leads.
import type { Graph } from '../links/graph.ts';
import type { PageRecord } from '../records.ts';
import { SKIPPED } from '../rules/reasons.ts';
import { withoutQuery } from '../urls.ts';
import { MAX_MOVED_TO_ONE_PLACE } from './gates.ts';
import { type Ledger, redirects } from './ledger.ts';
import { SAME_EVERYWHERE, WANTS_SIGN_IN } from './messages.ts';
import type { Site } from './site.ts';

/** Queues the pages that were folded into one that has since changed, or that was never indexed. */
export function requeueOrphans(site: Site): void {
  const { ledger, insisted } = site;
  for (const page of ledger.pages()) {
    if (page.skipped !== SKIPPED.duplicate || page.visited !== site.state.pass || insisted.has(page)) continue;
    const stands = page.defers?.relation === 'copy' ? ledger.original(page.fingerprint) : ledger.destination(page);
    if (stands?.kept && !redirects(stands)) continue;
    insisted.add(page);
    site.revisit(page);
  }
}

/** Queues the pages whose documents were lost on their way to the index, with a worker that died. Flush first. */
export function requeueLost(site: Site, requeued: Set<PageRecord>): void {
  for (const page of site.ledger.pages()) {
    if (!page.kept || page.defers || page.visited !== site.state.pass || requeued.has(page)) continue;
    if (site.host.item(page.url)?.stamp === page.fingerprint) continue;
    requeued.add(page);
    site.revisit(page);
  }
}

/** The pages that have all come to lead to one place, if they are most of the site. */
function sentToGate(ledger: Ledger, leaving: PageRecord[]): Set<PageRecord> {
  const byPlace = new Map<string, PageRecord[]>();
  for (const page of leaving) {
    const end = ledger.destination(page);
    // A gate's address often ends in the one that was asked for.
    const place = end.defers && redirects(end) ? withoutQuery(end.defers.url) : end.url;
    if (page.defers?.relation !== 'canonical' && !byPlace.get(place)?.push(page)) byPlace.set(place, [page]);
  }
  const most = Math.max(MAX_MOVED_TO_ONE_PLACE, ledger.kept / 2);
  return new Set([...byPlace.values()].find((pages) => pages.length > most));
}

/** Drops the old copies of pages that now redirect or repeat another, unless what they lead to is a gate. */
export function dropReplaced(site: Site): void {
  const { ledger } = site;
  const leaving = [...ledger.pages()].filter((page) => page.kept && page.defers && !page.problem);
  const gated = sentToGate(ledger, leaving);
  const byDestination = new Map<PageRecord, PageRecord[]>();
  for (const page of leaving) {
    const destination = ledger.chain(page, (at) => at === page || redirects(at)).at(-1) as PageRecord;
    if (!byDestination.get(destination)?.push(page)) byDestination.set(destination, [page]);
  }
  for (const [destination, pages] of byDestination) {
    const many = pages.length > MAX_MOVED_TO_ONE_PLACE;
    const settled = destination.gone || (!destination.problem && destination.visited === site.state.pass);
    const arrived = destination.gone || (!redirects(destination) && !many);
    for (const page of pages) {
      if (destination.signIn) {
        site.settle(page, { problem: WANTS_SIGN_IN });
      } else if (gated.has(page)) {
        site.settle(page, { problem: SAME_EVERYWHERE });
      } else if (settled && (page.defers?.relation !== 'detour' || arrived)) {
        ledger.drop(page);
        ledger.setLinks(page, undefined);
      }
    }
  }
}

/** Forgets dead ends that nothing leads to any more, so that a mended link stops being a problem. */
export function prune(site: Site, graph: Graph): void {
  const { ledger, state } = site;
  const pages = [...ledger.pages()];
  const deferredTo = new Set(pages.map((page) => page.defers?.url));
  const isWanted = (page: PageRecord): boolean =>
    page.kept || graph.linked[page.id] === 1 || page.listed === state.pass || deferredTo.has(page.url);
  for (const page of pages) {
    if (isWanted(page) || page.visited !== state.pass || site.seeds.includes(page)) continue;
    site.tally.count(page, -1);
    ledger.erase(page);
  }
}
