// One pass over one site: its state, and the parts that share it.
import { createHash } from 'node:crypto';
import type { SourceOptions } from '../../api/requests.ts';
import type { Source } from '../../api/status.ts';
import type { CrawlHost } from '../host.ts';
import { Client, type Surroundings } from '../http/client.ts';
import { type CrawlState, type PageRecord, STATES, stateOf } from '../records.ts';
import { Scope } from '../rules/scope.ts';
import { seedsOf } from '../urls.ts';
import { Admission } from './admission.ts';
import { Frontier } from './frontier.ts';
import { Ledger } from './ledger.ts';
import { Seeds } from './seeds.ts';
import { Tally } from './tally.ts';

const DEFAULT_MAX_PAGES = 100_000;

export interface PassRequest extends Partial<Surroundings> {
  /** Abort it to pause. */
  signal: AbortSignal;
  /** An unfinished pass always carries on. Otherwise `update` starts one, and `retry` also rereads what failed. */
  mode: 'resume' | 'update' | 'retry';
  /** How often to see whether the site has grown enough to be ranked again. */
  rankEveryMs?: number;
  /** For the seeds that were checked when the user added them, whether they were on the user's own network. */
  onIntranet?: ReadonlyMap<string, boolean>;
}

function digestOfRules({ scope, include, exclude, depth, maxPages, seeds, render }: SourceOptions): string {
  const rules = [scope ?? 'folder', include ?? [], exclude ?? [], depth, maxPages, seeds ?? [], render ?? false];
  return createHash('sha1').update(JSON.stringify(rules)).digest('base64');
}

export class Site {
  readonly options: SourceOptions;
  readonly maxPages: number;
  readonly host: CrawlHost;
  readonly signal: AbortSignal;
  /** The crawl carries the cookies of a signed-in person. */
  readonly session: boolean;
  readonly state: CrawlState;
  readonly client: Client;
  readonly scope: Scope;
  readonly ledger: Ledger;
  readonly seeds: Seeds;
  readonly frontier: Frontier;
  readonly admission: Admission;
  readonly tally: Tally;
  /** The pages being visited. */
  readonly visiting = new Set<PageRecord>();
  /** Pages whose canonical link has led nowhere, to be indexed in spite of it. */
  readonly insisted = new Set<PageRecord>();
  /** The size of the replies that are in memory. */
  heldBytes = 0;

  constructor(source: Source, host: CrawlHost, { mode, onIntranet, ...request }: PassRequest, session: boolean) {
    const { options } = source;
    const before = stateOf(host.tables, source.id);
    this.options = options;
    this.maxPages = options.maxPages ?? DEFAULT_MAX_PAGES;
    this.host = host;
    this.signal = request.signal;
    this.session = session;
    this.scope = new Scope(options);
    this.ledger = new Ledger(source.id, host);
    this.seeds = new Seeds(seedsOf(source), this.ledger, this.scope);
    this.frontier = new Frontier(options.order === 'depth');
    this.admission = new Admission(this);
    this.client = new Client({
      ...request,
      browser: host.browser,
      delayMs: options.delayMs,
      holds: before?.holds,
      session: session ? { source: source.id, covers: (url) => this.scope.isOwnSite(url) } : undefined,
    });

    const rules = digestOfRules(options);
    const carriesOn = (before?.unfinished || before?.cutOff) && before.rules === rules && before.session === session;
    const fresh = { rules, session, holds: {}, refused: {}, skipped: {}, progress: Tally.NOTHING };
    const state = carriesOn ? before : { ...fresh, pass: (before?.pass ?? 0) + 1, feeds: before?.feeds ?? [] };
    this.state = { ...state, unfinished: true, cutOff: false };
    this.tally = new Tally(this);

    for (const seed of this.seeds.all) this.#plant(seed, onIntranet?.get(seed.url));
    if (before && before.rules !== rules) this.#applyNewRules();
    for (const page of this.ledger.pages()) {
      if ((mode === 'retry' || before?.cutOff) && page.problem) this.#forgetVisit(page);
      if (page.visited < this.state.pass) this.frontier.add(page);
      else this.tally.count(page, 1);
    }
    this.save();
  }

  /** Queues a page to be read in full, whether or not this pass has been there. */
  revisit(page: PageRecord): void {
    if (page.visited === this.state.pass) this.tally.count(page, -1);
    this.#forgetVisit(page);
    this.frontier.add(page);
  }

  /** Ends a page's visit. The caller writes the rows. */
  settle(page: PageRecord, { skipped, problem }: Pick<PageRecord, 'skipped' | 'problem'> = {}): void {
    if (page.visited === this.state.pass) this.tally.count(page, -1);
    page.visited = this.state.pass;
    page.skipped = skipped;
    page.problem = problem;
    this.tally.count(page, 1);
    this.ledger.touch(page);
  }

  /** Ends the visit of a page that is not to be in the index. */
  leaveOut(page: PageRecord, reason: Pick<PageRecord, 'skipped' | 'problem'>): void {
    page.version = undefined;
    page.defers = undefined;
    this.ledger.drop(page);
    this.ledger.setLinks(page, undefined);
    this.settle(page, reason);
  }

  /** Writes what has changed, with the counts that `status` shows. */
  save(): void {
    const { secondsLeft: _, ...progress } = this.tally.progress();
    const counts = { skipped: this.tally.skipped(), progress: { ...progress, perSecond: 0, current: [] } };
    const value = structuredClone({ ...this.state, ...counts, holds: this.client.holds() });
    this.host.write([...this.ledger.takeRows(), { table: STATES, key: String(this.ledger.source), value }]);
  }

  #plant(seed: PageRecord, intranet = seed.intranet): void {
    this.client.routes.name(seed.url);
    seed.depth = 0;
    seed.intranet = intranet;
    this.ledger.touch(seed);
  }

  #forgetVisit(page: PageRecord): void {
    page.visited = 0;
    page.version = undefined;
    this.ledger.touch(page);
  }

  /** Only a change of options takes pages out of the scope: a seed that redirects for a day must not empty a site. */
  #applyNewRules(): void {
    let kept = 0;
    for (const page of this.ledger.pages()) {
      this.#forgetVisit(page);
      const isSeed = this.seeds.includes(page);
      if (!isSeed) page.depth = Math.max(page.depth, 1);
      const refused = !isSeed && this.admission.refusal(page.url, page.depth);
      if (refused || (page.kept && ++kept > this.maxPages)) this.ledger.drop(page);
    }
  }
}
