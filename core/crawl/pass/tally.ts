// The counts behind a crawl's progress.
import type { Progress } from '../../api/sources.ts';
import type { PageRecord } from '../records.ts';
import type { Site } from './site.ts';

const RATE_WINDOW_MS = 5000;
const SHOWN_AT_ONCE = 4;

export class Tally {
  static readonly NOTHING: Progress = { done: 0, queued: 0, skipped: 0, failed: 0, perSecond: 0, current: [] };
  readonly #site: Site;
  readonly #skipped = new Map<string, number>();
  readonly #samples: { at: number; visits: number }[] = [];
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
    const { frontier, visiting } = this.#site;
    const at = performance.now();
    this.#samples.push({ at, visits: this.#visits });
    while (this.#samples.length > 2 && at - this.#samples[1].at > RATE_WINDOW_MS) this.#samples.shift();
    const [first] = this.#samples;
    return {
      done: this.#done,
      queued: frontier.size + visiting.size,
      skipped: Object.values(this.skipped()).reduce((sum, count) => sum + count, 0),
      failed: this.#failed,
      perSecond: at > first.at ? Math.max(0, (1000 * (this.#visits - first.visits)) / (at - first.at)) : 0,
      current: [...visiting].slice(0, SHOWN_AT_ONCE).map((page) => page.url),
    };
  }
}
