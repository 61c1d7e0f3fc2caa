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

  close(): void {
    clearTimeout(this.timer);
  }

  private soon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const { done, failed, spent, total } = this;
      const seconds = (performance.now() - this.started) / 1000;
      this.report({
        done,
        failed,
        queued: total.count - done,
        skipped: total.skipped,
        perSecond: done / seconds,
        secondsLeft: spent > 0 ? (seconds * (total.cost - spent)) / spent : undefined,
        current: [...this.current].slice(0, SHOWN),
      });
    }, REPORT_MS);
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
