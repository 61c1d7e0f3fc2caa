import type { Source } from '../../api/status.ts';
import type { StoredState } from './source-state.ts';

const DAY_MINUTES = 24 * 60;

/** Minutes from the end of one pass to the start of the next; 0 for never. */
export function minutesBetweenPasses(source: Source, state: StoredState['state'], fullyWatched: boolean): number {
  const chosen = source.options.everyMinutes;
  if (source.kind === 'site') {
    const usual = chosen ?? 7 * DAY_MINUTES;
    return state === 'offline' ? Math.min(usual, 15) : usual;
  }
  // No watch tells of a drive that comes back, and looking costs one system call.
  if (state === 'offline') return 1;
  return chosen ?? (fullyWatched ? DAY_MINUTES : 10);
}

/** Goes by the clock. A plain timer stands still while the computer sleeps, and overflows after 24 days. */
export class Alarm {
  private timer?: NodeJS.Timeout;

  constructor(private readonly longestWaitMs: number) {}

  set(time: number, ring: () => void): void {
    this.clear();
    const wait = Math.min(Math.max(time - Date.now(), 0), this.longestWaitMs);
    this.timer = setTimeout(() => (Date.now() >= time ? ring() : this.set(time, ring)), wait);
  }

  clear(): void {
    clearTimeout(this.timer);
  }
}
