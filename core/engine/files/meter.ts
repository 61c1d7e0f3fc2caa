import type { Progress } from '../../api/sources.ts';

const REPORT_MS = 200;
const SHOWN = 3;

/** Counts a pass's progress, and reports it a few times a second. */
export class Meter {
  private done = 0;
  private failed = 0;
  private spent = 0;
  private readonly current = new Set<string>();
  private readonly started = performance.now();
  private timer?: NodeJS.Timeout;
  private look?: () => { records: number; share: number };

  constructor(
    private readonly total: { count: number; cost: number; skipped: number },
    private readonly report: (progress: Progress) => void,
  ) {
    this.soon();
  }

  begin(path: string): void {
    this.current.add(path);
  }

  end(path: string, cost: number, failed: boolean): void {
    this.current.delete(path);
    this.done++;
    this.spent += cost;
    if (failed) this.failed++;
    this.soon();
  }

  /** A records file is the only file of its pass, so its records are counted instead. Their total is an estimate. */
  follow(look: () => { records: number; share: number }): void {
    this.look = look;
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private soon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const { failed, total } = this;
      const { done, queued, share } = this.measure();
      const seconds = (performance.now() - this.started) / 1000;
      this.report({
        done,
        failed,
        queued,
        skipped: total.skipped,
        perSecond: done / seconds,
        secondsLeft: share > 0 ? (seconds * (1 - share)) / share : undefined,
        current: [...this.current].slice(0, SHOWN),
      });
      if (this.look) this.soon();
    }, REPORT_MS);
  }

  private measure(): { done: number; queued: number; share: number } {
    const { done, spent, total } = this;
    const seen = this.look?.();
    if (!seen?.records) return { done, queued: total.count - done, share: spent / total.cost };
    const share = done > 0 ? 1 : Math.min(seen.share, 1);
    return { done: seen.records, queued: Math.round(seen.records / share) - seen.records, share };
  }
}

/** Runs `step` on each value in turn, with at most `width` unfinished. The first failure ends it. */
export async function eachAtOnce<Value>(
  values: Value[],
  width: number,
  step: (value: Value) => Promise<void>,
): Promise<void> {
  let next = 0;
  const lane = async (): Promise<void> => {
    try {
      while (next < values.length) await step(values[next++]);
    } finally {
      next = values.length;
    }
  };
  await Promise.all(Array.from({ length: Math.min(width, values.length) }, lane));
}
