import { setTimeout as sleep } from 'node:timers/promises';
import type { IndexWriter } from '../../index/writer.ts';
import type { CrashJournal } from '../pool/crash-journal.ts';
import type { Order } from '../pool/order.ts';
import type { Pool } from '../pool/pool.ts';
import { CommitQueue } from './commit-queue.ts';

// Commits come soon at first, so that search is useful at once, then ever later, so that segments are few and full.
const FIRST_COMMIT_MS = 1000;
const GROWTH = 4;
const LONGEST_COMMIT_MS = 16_000;
/** A trickle, such as a polite crawl, would not fill a segment anyway. */
const TRICKLE_COST_PER_MS = 1000;
const TRICKLE_COMMIT_MS = 4000;
const DRAIN_POLL_MS = 20;

export interface PipelineListener {
  committed(documents: boolean): void;
  fault(error: unknown): void;
}

/** Decides when to collect segments from the pool, and commits them. */
export class Pipeline {
  readonly queue: CommitQueue;
  /** Once set, nothing more is committed. */
  private failure?: Error;
  private readonly waiters = new Set<{ done(): boolean; resolve(): void; reject(error: Error): void }>();
  private delay = FIRST_COMMIT_MS;
  private quietSince = 0;
  /** The cost of the jobs done since the timer last rang. */
  private spent = 0;
  private timer?: NodeJS.Timeout;
  private due = false;

  constructor(
    readonly writer: IndexWriter,
    readonly pool: Pool,
    readonly journal: CrashJournal,
    private readonly listener: PipelineListener,
  ) {
    this.queue = new CommitQueue(writer);
  }

  /** Something was queued: it will be committed before long. */
  commitLater(): void {
    if (this.timer || this.failure) return;
    if (performance.now() - this.quietSince > this.delay) this.delay = FIRST_COMMIT_MS;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.quietSince = performance.now();
      const trickles = this.spent < this.delay * TRICKLE_COST_PER_MS;
      // The early commits are only there to show something. One worker's segment does that, and the others fill theirs.
      const oneIsEnough = this.pool.backlog && this.delay < LONGEST_COMMIT_MS;
      this.spent = 0;
      this.delay = Math.min(this.delay * GROWTH, trickles ? TRICKLE_COMMIT_MS : LONGEST_COMMIT_MS);
      if (oneIsEnough) this.pool.collectOldest();
      else this.pool.collect();
      this.commitSoon();
    }, this.delay);
  }

  count(cost: number): void {
    this.spent += cost;
  }

  /** A pass begins, and someone may be waiting for its first results. */
  hurry(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.delay = FIRST_COMMIT_MS;
    if (!this.queue.empty) this.commitLater();
  }

  commitSoon(): void {
    if (this.due) return;
    this.due = true;
    setImmediate(() => this.commit());
  }

  /** Resolves after the first commit that makes `done` true. */
  until(done: () => boolean): Promise<void> {
    if (this.failure) return Promise.reject(this.failure);
    this.commitSoon();
    return new Promise((resolve, reject) => this.waiters.add({ done, resolve, reject }));
  }

  /** Workers may still hold the text of jobs that were cancelled. Resolves once that has reached the store, as deleted. */
  async drainCancelled(): Promise<void> {
    const orders = new Set(this.pool.inHand().filter((order) => order.cancelled));
    const wanted = (order: Order): boolean => orders.has(order);
    while (!this.failure && this.pool.inHand().some(wanted)) {
      this.pool.collect(wanted);
      await sleep(DRAIN_POLL_MS);
    }
    await this.until(() => true);
  }

  stop(failure: Error): void {
    this.failure ??= failure;
    clearTimeout(this.timer);
    for (const { reject } of this.waiters) reject(failure);
    this.waiters.clear();
  }

  private commit(): void {
    this.due = false;
    if (this.failure) return;
    try {
      const { documents, rows } = this.queue.commit();
      if (documents || rows) this.listener.committed(documents);
    } catch (error) {
      this.listener.fault(error);
      return;
    }
    for (const waiter of this.waiters) {
      if (!waiter.done()) continue;
      this.waiters.delete(waiter);
      waiter.resolve();
    }
    if (!this.queue.empty) this.commitLater();
  }
}
