import { DamagedStoreError } from '../../index/errors.ts';
import type { SegmentInfo } from '../../index/types.ts';
import type { IndexWriter } from '../../index/writer.ts';
import { ReadFailure } from '../pool/failure.ts';
import type { Order } from '../pool/order.ts';
import type { Pool } from '../pool/pool.ts';
import { Turns } from '../turns.ts';

/** After a commit, how long to wait for more work before merging. */
const QUIET_MS = 1500;
/** Merging would slow a pass, and much of it would be done again at the end, so it waits until there are this many. */
const MOST_SEGMENTS_IN_A_PASS = 20;

export interface MaintenanceHost {
  writer: IndexWriter;
  pool: Pool;
  /** Whether a pass is running. */
  busy(): boolean;
  /** Whether the disk can take a copy of what the store still holds. */
  hasRoomToCompact(): boolean;
  changed(): void;
  fault(error: unknown): void;
}

/** Merges segments and compacts the file, one step at a time. */
export class Maintenance {
  purging = false;
  private readonly turns = new Turns();
  private timer?: NodeJS.Timeout;
  private merging?: { order: Order; reject(error: Error): void };
  private failure?: Error;

  constructor(private readonly host: MaintenanceHost) {}

  /** Does what is due once the pool has time for it. */
  later(): void {
    if (this.timer || this.failure) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      const { pool, writer, busy } = this.host;
      if (pool.backlog || (busy() && writer.segments.length < MOST_SEGMENTS_IN_A_PASS)) this.later();
      else void this.tidy();
    }, QUIET_MS);
  }

  /** Does the merges and the compaction that are due. A merge that a limit stopped is no reason to stop indexing. */
  tidy(merges = true): Promise<void> {
    const { writer, pool, busy, hasRoomToCompact, fault } = this.host;
    return this.inTurn(async () => {
      while (merges && !pool.backlog && (await this.merge(false)));
      if (!writer.wantsCompaction || !hasRoomToCompact()) return;
      if (busy()) this.later();
      else this.compact();
    }).catch((error) => {
      if (!this.failure && !(error instanceof ReadFailure)) fault(error);
    });
  }

  /** Leaves no trace of deleted text. Returns false if the disk has no room for that. */
  purge(): Promise<boolean> {
    return this.inTurn(async () => {
      // Deletions that go on meanwhile would keep this going for ever, so it ends at segments that it wrote itself.
      const written = new Set<number>();
      this.purging = true;
      try {
        while (await this.merge(true, written));
      } finally {
        this.purging = false;
      }
      if (!this.host.hasRoomToCompact()) return false;
      this.compact();
      return true;
    });
  }

  stop(failure: Error): void {
    this.failure ??= failure;
    clearTimeout(this.timer);
    if (this.merging) this.merging.order.cancelled = true;
    this.merging?.reject(failure);
  }

  private inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    return this.turns.take(() => (this.failure ? Promise.reject(this.failure) : step()));
  }

  private compact(): void {
    this.host.writer.compact();
    this.host.changed();
  }

  private async merge(purge: boolean, written?: Set<number>): Promise<boolean> {
    const { writer } = this.host;
    const segments = writer.planMerge({ purge });
    if (!segments || segments.every((id) => written?.has(id))) return false;
    const staged = await this.rewrite(segments, purge).finally(() => {
      this.merging = undefined;
    });
    if (this.failure) throw this.failure;
    writer.commitMerge(segments, staged);
    for (const { id } of staged) written?.add(id);
    this.host.changed();
    return true;
  }

  private rewrite(segments: number[], awaited: boolean): Promise<SegmentInfo[]> {
    return new Promise((resolve, reject) => {
      const order: Order = {
        location: `segments ${segments.join(', ')}`,
        job: { kind: 'merge', segments },
        owner: { item: 0, source: 0 },
        lane: awaited ? 'urgent' : 'normal',
        alone: true,
        cost: 0,
        cancelled: false,
        answer(outcome) {
          if (outcome.failure === undefined) return;
          reject(
            outcome.storeDamaged
              ? new DamagedStoreError('a segment cannot be read')
              : new ReadFailure(`A merge failed. ${outcome.failure}`),
          );
        },
        handedOver: (handover) => resolve(handover.segments),
      };
      this.merging = { order, reject };
      this.host.pool.submit(order);
    });
  }
}
