import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';

/** Long enough for both halves of a rename, or an editor's save, to arrive together. */
const QUIET_MS = 100;
const LONGEST_WAIT_MS = 600;
/** The system drops events in silence when its queue overflows, so after a burst only a full scan can be trusted. */
const BURST = 1000;
/** A file that keeps changing, such as a log, is read again no faster than this. */
const BYTES_PER_MS = 1000;
const LONGEST_REST_MS = 60_000;

/** Drops each path that lies inside another. */
function outermost(paths: Iterable<string>): string[] {
  const all = new Set(paths);
  const covered = (path: string): boolean =>
    dirname(path) !== path && (all.has(dirname(path)) || covered(dirname(path)));
  return [...all].filter((path) => !covered(path)).sort();
}

function sizeOf(path: string): number {
  try {
    return lstatSync(path).size;
  } catch {
    return 0;
  }
}

/** Gathers paths that may have changed into batches. */
export class Hints {
  private readonly paths = new Set<string>();
  private readonly resting = new Map<string, { timer: NodeJS.Timeout; changed: boolean }>();
  private events = 0;
  private first = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly root: string,
    private readonly deliver: (paths: string[]) => void,
  ) {}

  add(path: string): void {
    const rest = this.resting.get(path);
    if (rest && sizeOf(path) > QUIET_MS * BYTES_PER_MS) {
      rest.changed = true;
      return;
    }
    this.paths.add(path);
    this.events++;
    if (!this.timer) {
      this.first = performance.now();
      this.timer = setTimeout(() => this.flush(), QUIET_MS);
    } else if (performance.now() - this.first < LONGEST_WAIT_MS) this.timer.refresh();
  }

  close(): void {
    clearTimeout(this.timer);
    for (const { timer } of this.resting.values()) clearTimeout(timer);
  }

  private flush(): void {
    const overflowed = this.events > BURST && this.paths.size > 1;
    const paths = overflowed ? [this.root] : outermost(this.paths);
    this.paths.clear();
    this.events = 0;
    this.timer = undefined;
    for (const path of paths) this.rest(path);
    this.deliver(paths);
  }

  private rest(path: string): void {
    const milliseconds = Math.min(sizeOf(path) / BYTES_PER_MS, LONGEST_REST_MS);
    if (milliseconds <= QUIET_MS || this.resting.has(path)) return;
    const timer = setTimeout(() => {
      const changed = this.resting.get(path)?.changed;
      this.resting.delete(path);
      if (changed) this.add(path);
    }, milliseconds);
    this.resting.set(path, { timer, changed: false });
  }
}
