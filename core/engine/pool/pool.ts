import type { BuiltSegment, SegmentInfo } from '../../index/types.ts';
import type { Log } from '../data/log.ts';
import type { Tuning } from '../tuning.ts';
import type { CrashJournal } from './crash-journal.ts';
import { LANES, type Lane, type Order } from './order.ts';
import { PoolThread } from './pool-thread.ts';
import { TOO_HUNGRY, Watchdog } from './watchdog.ts';

const BATCH_JOBS = 64;
const BATCH_COST = 2 ** 20;
/** Enough for a worker to stay busy while this thread writes a segment. */
const LOAD_LIMIT = 8 * BATCH_COST;
/** Deaths in a row with no job to blame, after which workers are taken to be unable to run. */
const MOST_BLAMELESS_DEATHS = 3;

export interface PoolHost {
  indexFolder: string;
  tuning: Tuning;
  journal: CrashJournal;
  log: Log;
  stage(segment: BuiltSegment): SegmentInfo;
  discard(segments: SegmentInfo[]): void;
  fault(error: unknown): void;
}

/** Worker threads that start when there is work and exit when there is none. */
export class Pool {
  /** On one worker, with no background work. */
  private slow = false;
  private readonly queues: Record<Lane, Order[]> = { urgent: [], normal: [], background: [] };
  private readonly threads: PoolThread[] = [];
  private readonly watchdog: Watchdog;
  private idleTimer?: NodeJS.Timeout;
  private scheduled = false;
  private closed = false;
  private blamelessDeaths = 0;

  constructor(private readonly host: PoolHost) {
    this.watchdog = new Watchdog(this.threads, host.tuning, {
      kill: (thread, reason) => this.replace(thread, reason),
      alarm: () => host.journal.arm(),
    });
  }

  /** Whether ordinary work is waiting for a worker. */
  get backlog(): boolean {
    return this.queues.urgent.length + this.queues.normal.length > 0;
  }

  submit(order: Order): void {
    this.queues[order.lane].push(order);
    this.schedule();
  }

  setSlow(slow: boolean): void {
    this.slow = slow;
    this.schedule();
  }

  /** The orders that workers have been sent and have not handed over. */
  inHand(): Order[] {
    return this.threads.flatMap((thread) => [...thread.held, ...thread.sent]);
  }

  /** Asks for the segments of the workers that hold a wanted order, or of all. */
  collect(wanted?: (order: Order) => boolean): void {
    for (const thread of this.threads) if (!wanted || thread.held.some(wanted)) thread.askToHandOver();
  }

  /** Asks only the worker whose turn it is, so that one in a long job holds up no other. */
  collectOldest(): void {
    const holding = this.threads.filter((thread) => thread.held.length > 0);
    holding.sort((a, b) => a.lastTurn - b.lastTurn)[0]?.askToHandOver();
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.idleTimer);
    await this.dismiss();
  }

  private schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      if (!this.closed) this.dispatch();
    });
  }

  private dispatch(): void {
    for (const lane of LANES) {
      const queue = this.queues[lane].filter((order) => !order.cancelled);
      this.queues[lane] = queue;
      while (queue.length > 0) {
        const thread = this.threadFor(queue[0]);
        if (!thread) break;
        thread.send(queue.splice(0, this.batchLength(queue)));
      }
    }
    clearTimeout(this.idleTimer);
    if (this.threads.some((thread) => thread.sent.length > 0)) this.watchdog.start();
    else this.watchdog.stop();
    const idle = this.threads.every((thread) => thread.sent.length + thread.held.length === 0);
    if (idle && this.threads.length > 0) this.idleTimer = setTimeout(() => this.dismiss(), this.host.tuning.idleMs);
  }

  private threadFor({ lane, alone, cost, suspect }: Order): PoolThread | undefined {
    const size = this.slow ? 1 : this.host.tuning.workers;
    if (lane === 'background') {
      const running = this.threads.filter((thread) => thread.sent[0]?.lane === 'background').length;
      if (this.backlog || running >= Math.max(size - 1, 1)) return undefined;
    }
    if (suspect && this.threads.some((thread) => thread.sent.some((order) => order.suspect))) return undefined;
    // One more worker is kept for what is urgent, so that a saved file waits for no mailbox.
    const most = lane === 'urgent' ? size + 1 : size;
    const free = this.threads.slice(0, most).filter((thread) => !thread.reserved);
    const [least] = free.sort((a, b) => a.load - b.load);
    if (least?.sent.length === 0) return least;
    if (this.threads.length < most) return this.spawn();
    return least && !alone && least.load + cost <= LOAD_LIMIT ? least : undefined;
  }

  /** Small jobs travel together, but never so many that another worker goes without. */
  private batchLength(queue: Order[]): number {
    const most = Math.min(BATCH_JOBS, Math.ceil(queue.length / this.host.tuning.workers));
    let length = 1;
    for (let cost = queue[0].cost; length < most && !queue[0].alone && !queue[length].alone; length++) {
      cost += queue[length].cost;
      if (cost > BATCH_COST) break;
    }
    return length;
  }

  private spawn(): PoolThread {
    const { indexFolder, tuning, journal, log, stage, fault } = this.host;
    const setup = { indexFolder, analyzer: tuning.analyzer, extractor: tuning.extractor, journal: journal.nextPath() };
    const thread = new PoolThread(setup, tuning.readerBytes / 2, {
      stage,
      fault,
      handedOver: (handover) => {
        this.blamelessDeaths = 0;
        for (const order of handover.orders) order.handedOver(handover);
      },
      answered: () => this.schedule(),
      died: (dead, error) => {
        log.error('A worker died', error);
        if (!dead.current && ++this.blamelessDeaths >= MOST_BLAMELESS_DEATHS) return fault(error);
        const outOfMemory = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
        this.replace(dead, outOfMemory ? TOO_HUNGRY : 'It crashed the program that reads it.');
      },
    });
    this.threads.push(thread);
    return thread;
  }

  /** Blames the job that the worker was on, and queues again all else that died with it. */
  private replace(thread: PoolThread, reason?: string): void {
    const culprit = thread.current;
    this.threads.splice(this.threads.indexOf(thread), 1);
    void thread.stop();
    const lost = [...thread.held, ...thread.sent].filter((order) => order !== culprit);
    for (const lane of LANES)
      this.queues[lane] = [...lost.filter((order) => order.lane === lane), ...this.queues[lane]];
    if (culprit && reason) {
      this.host.log.info(`Stopped a ${culprit.job.kind} job for ${culprit.location}: ${reason}`);
      culprit.answer({ failure: reason });
    }
    try {
      this.host.discard(thread.staged);
    } catch (error) {
      this.host.fault(error);
    }
    this.schedule();
  }

  private async dismiss(): Promise<void> {
    this.watchdog.stop();
    await Promise.all(this.threads.splice(0).map((thread) => thread.stop()));
  }
}
