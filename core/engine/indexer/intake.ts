import type { RowChange } from '../../index/types.ts';
import { riskOf } from '../pool/crash-journal.ts';
import { ReadFailure } from '../pool/failure.ts';
import type { Job, Outcome, ResultOf } from '../pool/jobs.ts';
import type { Order } from '../pool/order.ts';
import type { RowLog, Task } from './commit-queue.ts';
import type { Pipeline } from './pipeline.ts';
import type { BuildOptions, Built, Intake, KeptWith, Records } from './source-kind.ts';

/** A job this long would hold up the commit of all that shares its segment. */
const ALONE_COST = 64 * 2 ** 20;

/** One pass's use of the pipeline. */
export class PassIntake implements Intake {
  readonly records: Records;
  private readonly log: RowLog = [];
  /** Builds that have no answer yet, each with its way to fail. */
  private readonly waiting = new Map<Task, (error: unknown) => void>();
  private readonly undecided = new Set<Task>();
  private kept: Task[] = [];

  constructor(
    private readonly pipeline: Pipeline,
    private readonly source: number,
    private readonly signal: AbortSignal,
  ) {
    this.records = pipeline.writer;
    signal.addEventListener('abort', () => this.cancelWaiting(signal.reason));
  }

  async build<J extends Job>(location: string, job: J, options: BuildOptions): Promise<Built<ResultOf<J>>> {
    const built = await this.buildParts(location, [job], options);
    return { ...built, result: built.result[0] };
  }

  buildParts<J extends Job>(location: string, jobs: J[], options: BuildOptions): Promise<Built<ResultOf<J>[]>> {
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      const { writer, queue, pool, journal } = this.pipeline;
      const { source } = this;
      const risk = riskOf(jobs[0], source);
      const verdict = risk && journal.verdict(risk);
      if (verdict === 'guilty') throw new ReadFailure('Dowser stopped each time that it read this, so it was skipped.');
      const id = writer.newItemId();
      const task: Task = { location, id, source, orders: [], awaited: jobs.length, state: 'undecided', stamp: '' };
      const lane = verdict ? 'background' : (options.lane ?? 'normal');
      const alone = jobs.length > 1 || lane === 'background' || options.cost >= ALONE_COST;
      const results: unknown[] = [];
      const unanswered = new Set(jobs.keys());
      const answer = (part: number, outcome: Outcome): void => {
        if (risk && outcome.failure === undefined) journal.acquit(risk);
        this.pipeline.count(task.orders[part].cost);
        if (outcome.failure === undefined) results[part] = outcome.result;
        else this.drop(task, new ReadFailure(outcome.failure));
        unanswered.delete(part);
        if (unanswered.size > 0 || !this.waiting.delete(task)) return;
        this.undecided.add(task);
        resolve({
          result: results as ResultOf<J>[],
          keep: (stamp, changes) => this.keep(task, stamp, changes),
          discard: () => this.drop(task),
        });
      };
      task.orders = jobs.map(
        (job, part): Order => ({
          location,
          job,
          owner: { item: id, source },
          lane,
          alone,
          suspect: verdict === 'suspect',
          cost: options.cost / jobs.length,
          cancelled: false,
          answer: (outcome) => answer(part, outcome),
          handedOver: (handover) => {
            queue.handedOver(task, handover);
            this.pipeline.commitSoon();
          },
        }),
      );
      this.waiting.set(task, reject);
      queue.add(task);
      for (const order of task.orders) pool.submit(order);
      this.pipeline.commitLater();
    });
  }

  write(rows: RowChange[], remove: string[] = []): void {
    for (const location of remove) this.pipeline.queue.remove(location);
    if (rows.length > 0) this.pipeline.queue.append(this.log, rows);
    this.pipeline.commitLater();
  }

  flush(): Promise<void> {
    const tasks = this.kept.filter((task) => task.state === 'kept');
    const orders = new Set(tasks.flatMap((task) => task.orders));
    return this.pipeline.until(() => {
      // Asked after every commit, since a dead worker's jobs come back on another.
      this.pipeline.pool.collect((order) => orders.has(order));
      return tasks.every((task) => task.state === 'closed');
    });
  }

  /** Ends the pass: what it left open must not hold up the segments that it shares with others. */
  finish(): Promise<void> {
    this.cancelWaiting(new Error('The pass has ended.'));
    for (const task of this.undecided) this.drop(task);
    return this.flush();
  }

  private keep(task: Task, stamp: string, changes?: KeptWith): void {
    const { queue } = this.pipeline;
    if (!this.undecided.delete(task)) return;
    queue.keep(task, stamp, changes);
    if (changes?.orderedRows) queue.append(this.log, changes.orderedRows, task);
    // A task holds its job, and a page's job holds its bytes.
    if (this.kept[0]?.state === 'closed') this.kept = this.kept.filter(({ state }) => state === 'kept');
    this.kept.push(task);
    if (task.awaited === 0) this.pipeline.commitSoon();
  }

  private drop(task: Task, reason?: unknown): void {
    this.pipeline.queue.close(task);
    for (const order of task.orders) order.cancelled = true;
    this.waiting.get(task)?.(reason);
    this.waiting.delete(task);
    this.undecided.delete(task);
    if (task.awaited < task.orders.length) this.pipeline.commitSoon();
  }

  private cancelWaiting(reason: unknown): void {
    for (const task of this.waiting.keys()) this.drop(task, reason);
  }
}
