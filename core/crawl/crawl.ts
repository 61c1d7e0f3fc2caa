// Brings the index up to date with one site.
import type { Source } from '../api/status.ts';
import type { CrawlHost } from './host.ts';
import { AnchorTally } from './links/anchors.ts';
import { readGraph } from './links/graph.ts';
import { publishAnchors, publishRanks } from './links/publish.ts';
import { dropReplaced, prune, requeueLost, requeueOrphans } from './pass/closing.ts';
import { dropMissing } from './pass/gates.ts';
import { type CrawlOutcome, outcomeOf } from './pass/outcome.ts';
import { Scheduler } from './pass/scheduler.ts';
import { type PassRequest, Site } from './pass/site.ts';
import { type PageRecord, stateOf } from './records.ts';

const REPORT_EVERY_MS = 200;
const REPORTS_BETWEEN_SAVES = 10;
const RANK_EVERY_MS = 10_000;
/** Ranks are computed again when the site has grown by this factor, so that all the runs cost a few times the last. */
const GROWTH_BETWEEN_RANKINGS = 2;

/** Reports progress and ranks the pages so far while `work` runs. */
async function accompany(site: Site, rankEveryMs: number, work: () => Promise<void>): Promise<void> {
  const { host, ledger } = site;
  let reports = 0;
  let ranked = ledger.kept;
  let ranking = Promise.resolve();
  const report = (): void => {
    host.report(site.tally.progress());
    if (++reports % REPORTS_BETWEEN_SAVES === 0) site.save();
  };
  const rank = (): void => {
    if (ledger.kept <= ranked * GROWTH_BETWEEN_RANKINGS) return;
    ranked = ledger.kept;
    ranking = ranking.then(async () => publishRanks(await readGraph(ledger, host.tables), ledger.source, host));
    // A failure is thrown below, when the work has ended.
    ranking.catch(() => {});
  };
  const timers = [setInterval(report, REPORT_EVERY_MS), setInterval(rank, rankEveryMs)];
  report();
  try {
    await work();
  } finally {
    for (const timer of timers) clearInterval(timer);
    await ranking;
  }
  report();
}

async function finish(site: Site): Promise<void> {
  const { host, ledger, signal } = site;
  await dropMissing(site);
  dropReplaced(site);
  site.save();
  await host.flush();
  const anchors = new AnchorTally();
  const graph = await readGraph(ledger, host.tables, anchors);
  prune(site, graph);
  await Promise.all([publishAnchors(graph, anchors, ledger, host, signal), publishRanks(graph, ledger.source, host)]);
}

export async function crawlSite(source: Source, host: CrawlHost, request: PassRequest): Promise<CrawlOutcome> {
  const { signal } = request;
  const before = stateOf(host.tables, source.id);
  if (!host.browser && (source.options.render || before?.session)) {
    const need = source.options.render ? 'needs its JavaScript run' : 'needs you to sign in';
    return {
      state: 'idle',
      postponed: true,
      message: `Skipped: this site ${need}, which only the app can do. Its pages are kept.`,
    };
  }
  const session = (await host.browser?.hasSession(source.id)) ?? false;
  if (signal.aborted) return { state: 'paused' };

  const site = new Site(source, host, request, session);
  try {
    const scheduler = new Scheduler(site);
    const lost = new Set<PageRecord>();
    await accompany(site, request.rankEveryMs ?? RANK_EVERY_MS, async () => {
      do {
        await scheduler.drain();
        if (signal.aborted) return;
        await host.flush();
        requeueLost(site, lost);
        requeueOrphans(site);
      } while (site.frontier.size > 0);
    });
    if (!signal.aborted) await finish(site);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await site.client.close();
  }
  const outcome: CrawlOutcome = signal.aborted ? { state: 'paused' } : outcomeOf(site);
  site.state.unfinished = outcome.state === 'paused';
  site.state.cutOff = outcome.state === 'offline';
  site.save();
  await host.flush();
  return outcome;
}
