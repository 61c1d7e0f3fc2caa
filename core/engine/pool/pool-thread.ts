import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { collectGarbage } from '../../index/garbage.ts';
import type { BuiltSegment, SegmentInfo } from '../../index/types.ts';
import { type FromWorker, OUTBOX_BYTES, PULSE, type ToWorker, type WorkerSetup } from './jobs.ts';
import type { Handover, Order } from './order.ts';

export interface ThreadListener {
  stage(segment: BuiltSegment): SegmentInfo;
  handedOver(handover: Handover): void;
  /** It has answered something, and may have room for more. */
  answered(): void;
  died(thread: PoolThread, error: Error): void;
  /** Staging failed. */
  fault(error: unknown): void;
}

/** The pool's side of one worker: what it was sent, and what it holds that is not committed yet. */
export class PoolThread {
  /** Sent and not answered, oldest first. */
  readonly sent: Order[] = [];
  /** Answered, with documents in the builder or in `staged`. */
  held: Order[] = [];
  staged: SegmentInfo[] = [];
  /** The cost of `sent`. */
  load = 0;
  /** When it last handed over, or was asked to. */
  lastTurn = 0;
  private answers = 0;
  private asked = false;

  private readonly pulse = new Int32Array(new SharedArrayBuffer(PULSE.length * Int32Array.BYTES_PER_ELEMENT));
  private readonly worker: Worker;

  constructor(
    private readonly setup: Omit<WorkerSetup, 'pulse'>,
    heapBytes: number,
    private readonly listener: ThreadListener,
  ) {
    this.worker = new Worker(createRequire(import.meta.url).resolve('#dist/pool-worker.js'), {
      workerData: { ...setup, pulse: this.pulse } satisfies WorkerSetup,
      resourceLimits: { maxOldGenerationSizeMb: heapBytes / 2 ** 20, maxYoungGenerationSizeMb: 24 },
    })
      .on('message', (message: FromWorker) => this.receive(message))
      .on('error', (error: Error) => listener.died(this, error))
      .on('exit', (code) => listener.died(this, new Error(`The worker exited with code ${code}.`)));
  }

  get beats(): number {
    return Atomics.load(this.pulse, PULSE.beats);
  }

  /** The order that it is working on. */
  get current(): Order | undefined {
    return this.sent[Atomics.load(this.pulse, PULSE.jobsStarted) - this.answers - 1];
  }

  /** It has an order that gets segments of its own. */
  get reserved(): boolean {
    return this.sent.at(-1)?.alone === true;
  }

  send(orders: Order[]): void {
    if (orders[0].alone) this.askToHandOver();
    this.post(orders.map(({ job, owner }) => ({ job, owner })));
    this.sent.push(...orders);
    for (const { cost } of orders) this.load += cost;
    this.asked = false;
    if (orders[0].alone) this.askToHandOver();
  }

  askToHandOver(): void {
    this.lastTurn = performance.now();
    if (this.asked || this.sent.length + this.held.length === 0) return;
    this.asked = true;
    this.post('hand over');
  }

  async stop(): Promise<void> {
    this.worker.removeAllListeners('message').removeAllListeners('exit').removeAllListeners('error');
    this.worker.on('error', () => {});
    await this.worker.terminate();
    rmSync(this.setup.journal, { force: true });
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private stage(segment: BuiltSegment): void {
    try {
      this.staged.push(this.listener.stage(segment));
    } finally {
      Atomics.store(this.pulse, PULSE.outboxFull, 0);
      Atomics.notify(this.pulse, PULSE.outboxFull);
      // It has shared memory of its own, which V8 does not count as a reason to collect.
      if (segment.bytes.length > OUTBOX_BYTES) setImmediate(collectGarbage);
    }
  }

  private receive(message: FromWorker): void {
    try {
      if (message === 'handed over') {
        const handover = { segments: this.staged, orders: this.held };
        this.staged = [];
        this.held = [];
        this.lastTurn = performance.now();
        this.listener.handedOver(handover);
      } else if ('segment' in message) {
        this.stage(message.segment);
      } else {
        this.answers += message.outcomes.length;
        for (const [index, order] of this.sent.splice(0, message.outcomes.length).entries()) {
          this.load -= order.cost;
          this.held.push(order);
          order.answer(message.outcomes[index]);
        }
      }
      this.listener.answered();
    } catch (error) {
      this.listener.fault(error);
    }
  }
}
