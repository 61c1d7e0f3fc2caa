// The counts behind a crawl's progress.
import type { Progress } from '../../api/sources.ts';
import type { PageRecord } from '../records.ts';
import type { Site } from './site.ts';

const RATE_WINDOW_MS = 5000;
const SHOWN_AT_ONCE = 4;

export interface Sample {
  at: number;
  visits: number;
  queued: number;
  kept: number;
}

/** The end is in sight once the queue shrinks, or once it holds enough to reach the page limit. */
export function secondsLeft(first: Sample, now: Sample, maxPages: number): number | undefined {
  const needs = (left: number, gained: number): number[] =>
    gained > 0 ? [(left * (now.at - first.at)) / gained / 1000] : [];
  const room = maxPages - now.kept;
  const estimates = [
    ...needs(now.queued, first.queued - now.queued),
    ...(now.queued >= room ? needs(room, now.kept - first.kept) : []),
  ];
  return estimates.length > 0 ? Math.min(...estimates) : undefined;
}

export class Tally {
  static readonly NOTHING: Progress = { done: 0, queued: 0, skipped: 0, failed: 0, perSecond: 0, current: [] };
  readonly #site: Site;
  readonly #skipped = new Map<string, number>();
  readonly #samples: Sample[] = [];
  #done = 0;
  #failed = 0;
  #visits = 0;

  constructor(site: Site) {
    this.#site = site;
  }

  /** Adds a visited page to the counts, or takes it out again. */
  count(page: PageRecord, change: 1 | -1): void {
    this.#visits += change;
    if (page.problem) this.#failed += change;
    else if (page.skipped) this.#skipped.set(page.skipped, (this.#skipped.get(page.skipped) ?? 0) + change);
    else this.#done += change;
  }

  skipped(): Record<string, number> {
    const counts = { ...this.#site.state.refused };
    for (const [reason, count] of this.#skipped) if (count > 0) counts[reason] = (counts[reason] ?? 0) + count;
    return counts;
  }

  progress(): Progress {
    const { frontier, visiting, ledger, maxPages } = this.#site;
    const at = performance.now();
    const now = { at, visits: this.#visits, queued: frontier.size + visiting.size, kept: ledger.kept };
    this.#samples.push(now);
    while (this.#samples.length > 2 && at - this.#samples[1].at > RATE_WINDOW_MS) this.#samples.shift();
    const [first] = this.#samples;
    return {
      done: this.#done,
      queued: now.queued,
      skipped: Object.values(this.skipped()).reduce((sum, count) => sum + count, 0),
      failed: this.#failed,
      perSecond: at > first.at ? Math.max(0, (1000 * (this.#visits - first.visits)) / (at - first.at)) : 0,
      secondsLeft: secondsLeft(first, now, maxPages),
      current: [...visiting].slice(0, SHOWN_AT_ONCE).map((page) => page.url),
    };
  }
}
