// Keeps as many visits under way as the hosts, the page limit and memory allow.
import { MEGABYTE } from '../../extract/limits.ts';
import type { PageRecord } from '../records.ts';
import { SKIPPED } from '../rules/reasons.ts';
import type { Lane } from './frontier.ts';
import { Lists } from './lists.ts';
import type { Site } from './site.ts';
import { Visitor } from './visit.ts';

/** Counts pages that wait for a worker too, so that a fast site cannot run ahead of the index. */
const MAX_VISITS = 96;
const MAX_HELD_BYTES = 8 * MEGABYTE;

export class Scheduler {
  readonly #site: Site;
  readonly #lists: Lists;
  readonly #visitor: Visitor;
  /** Visits that may add a page to the index. */
  #adding = 0;
  #failure?: { error: unknown };
  #wake = (): void => {};

  constructor(site: Site) {
    this.#site = site;
    this.#lists = new Lists(site, (error) => this.#resume(error));
    this.#visitor = new Visitor(site, this.#lists);
    // A kill may have come after the last page of a host and before the end of its sitemaps.
    for (const seed of site.seeds.all) {
      const landing = site.seeds.landing(seed);
      if (landing.visited === site.state.pass && !landing.problem) this.#lists.explore(landing);
    }
  }

  /** Resolves when nothing is left or, after a pause, when what was under way has ended. */
  async drain(): Promise<void> {
    const { signal, visiting, frontier } = this.#site;
    const onAbort = (): void => this.#wake();
    signal.addEventListener('abort', onAbort);
    for (;;) {
      const stopping = signal.aborted || this.#failure !== undefined;
      const waitMs = stopping ? undefined : this.#startVisits();
      if (visiting.size === 0 && this.#lists.pending === 0 && (stopping || frontier.size === 0)) break;
      const timer = waitMs === undefined ? undefined : setTimeout(onAbort, Math.ceil(waitMs));
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      clearTimeout(timer);
    }
    signal.removeEventListener('abort', onAbort);
    if (this.#failure && !signal.aborted) throw this.#failure.error;
  }

  #resume(error?: unknown): void {
    if (error && !this.#failure) this.#failure = { error };
    this.#wake();
  }

  /** Gives how long it is until a host's next turn, if any is waiting for one. */
  #startVisits(): number | undefined {
    const site = this.#site;
    let soonest: number | undefined;
    const overLimit = (page: PageRecord): boolean => !page.kept && site.ledger.kept >= site.maxPages;
    const ready = (page: PageRecord, lane: Lane): boolean => {
      if (site.visiting.has(page)) return false;
      if (lane.down || overLimit(page)) return true;
      if (!page.kept && site.ledger.kept + this.#adding >= site.maxPages) return false;
      const waitMs = site.client.waitMs(page.url);
      if (waitMs > 0) soonest = Math.min(soonest ?? waitMs, waitMs);
      return waitMs <= 0;
    };
    while (site.visiting.size < MAX_VISITS && site.heldBytes < MAX_HELD_BYTES) {
      const next = site.frontier.take(ready);
      if (!next) break;
      const { page, lane } = next;
      if (overLimit(page)) site.settle(page, page.visited > 0 ? page : { skipped: SKIPPED.limit });
      else if (!lane.down) this.#start(page, lane);
      // The rest of a dead host's pages wait for the next pass, and only the ones that the user named are listed.
      else if (page.depth === 0) site.settle(page, { problem: lane.down });
    }
    return soonest;
  }

  #start(page: PageRecord, lane: Lane): void {
    const { visiting, frontier, ledger } = this.#site;
    const adds = page.kept ? 0 : 1;
    let connected = true;
    const fetched = (): void => {
      if (connected) lane.active--;
      connected = false;
      this.#wake();
    };
    const end = (error?: unknown): void => {
      fetched();
      visiting.delete(page);
      // Cut short by a pause, it is still to do.
      if (error) frontier.add(page);
      this.#adding -= adds;
      this.#resume(error);
    };
    lane.active++;
    visiting.add(page);
    this.#adding += adds;
    this.#visitor
      .visit(page, lane, fetched)
      .then(() => ledger.save())
      .then(() => end(), end);
  }
}
