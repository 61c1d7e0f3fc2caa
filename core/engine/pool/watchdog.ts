import type { Tuning } from '../tuning.ts';
import type { Order } from './order.ts';
import type { PoolThread } from './pool-thread.ts';

const TICK_MS = 250;
const CANCEL_AFTER_MS = 1000;
/** The part of a reader's memory limit at which it starts to look dangerous. */
const ALARM_SHARE = 0.25;

const TOO_SLOW = 'Reading it made no progress within the time limit, and was stopped.';
export const TOO_HUNGRY = 'Reading it needed more memory than the limit, and was stopped.';

interface Sighting {
  order?: Order;
  beats: number;
  /** Counted in ticks and not by the clock, which runs on while the computer sleeps. */
  stalledMs: number;
  cancelledMs: number;
  /** The size of the process at its last sign of progress. */
  memory: number;
}

export interface WatchdogListener {
  /** With no reason when its job was cancelled. */
  kill(thread: PoolThread, reason?: string): void;
  alarm(): void;
}

/** Stops workers that hang or swell. A worker's own heap limit does not cover buffers or WebAssembly. */
export class Watchdog {
  private readonly sightings = new WeakMap<PoolThread, Sighting>();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly threads: PoolThread[],
    private readonly limits: Pick<Tuning, 'stallMs' | 'readerBytes'>,
    private readonly listener: WatchdogListener,
  ) {}

  start(): void {
    this.timer ??= setInterval(() => this.tick(), TICK_MS);
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private tick(): void {
    const memory = process.memoryUsage.rss();
    for (const thread of [...this.threads]) this.inspect(thread, memory);

    const growth = (thread: PoolThread): number => memory - (this.sightings.get(thread)?.memory ?? memory);
    const { readerBytes } = this.limits;
    if (this.threads.some((thread) => growth(thread) > readerBytes * ALARM_SHARE)) this.listener.alarm();
    // Threads share the process's memory. Of those stalled through all the growth, the last to stall started it.
    const suspects = this.threads.filter((thread) => growth(thread) > readerBytes);
    const [hungry] = suspects.sort((a, b) => growth(a) - growth(b));
    for (const thread of suspects) this.sightings.delete(thread);
    if (hungry) this.listener.kill(hungry, TOO_HUNGRY);
  }

  private inspect(thread: PoolThread, memory: number): void {
    const { current: order, beats } = thread;
    const last = this.sightings.get(thread);
    const sameOrder = order !== undefined && last?.order === order;
    const stalled = sameOrder && last.beats === beats;
    const seen = {
      order,
      beats,
      stalledMs: stalled ? last.stalledMs + TICK_MS : 0,
      cancelledMs: sameOrder && order.cancelled ? last.cancelledMs + TICK_MS : 0,
      memory: stalled ? last.memory : memory,
    };
    this.sightings.set(thread, seen);
    if (seen.cancelledMs >= CANCEL_AFTER_MS) this.listener.kill(thread);
    else if (seen.stalledMs >= this.limits.stallMs) this.listener.kill(thread, TOO_SLOW);
  }
}
