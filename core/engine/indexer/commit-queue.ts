import type { Item, RowChange, SegmentInfo } from '../../index/types.ts';
import type { IndexWriter } from '../../index/writer.ts';
import type { Handover, Order } from '../pool/order.ts';
import type { KeptWith } from './source-kind.ts';

/** One item on its way to being committed. */
export interface Task {
  location: string;
  id: number;
  source: number;
  orders: Order[];
  /** How many of its orders have not been handed over. */
  awaited: number;
  /** `closed` once it is committed, discarded or outdated. */
  state: 'undecided' | 'kept' | 'closed';
  stamp: string;
  changes?: KeptWith;
}

/** Rows that commit in order. Each entry waits for its task. */
export type RowLog = { rows: RowChange[]; after?: Task }[];

/** Works out what can be committed together. A segment goes in only with a verdict on every item in it. */
export class CommitQueue {
  /** The open tasks of each location, oldest first. */
  private readonly open = new Map<string, Task[]>();
  private readonly handovers = new Map<Handover, Task[]>();
  private readonly logs = new Set<RowLog>();
  private readonly removals = new Set<string>();

  constructor(private readonly writer: IndexWriter) {}

  get empty(): boolean {
    return this.open.size + this.handovers.size + this.logs.size + this.removals.size === 0;
  }

  add(task: Task): void {
    this.open.set(task.location, [...(this.open.get(task.location) ?? []), task]);
  }

  keep(task: Task, stamp: string, changes?: KeptWith): void {
    if (task.state !== 'undecided') return;
    Object.assign(task, { state: 'kept', stamp, changes });
    // Workers finish in any order, and an older reading must not replace this one.
    for (const other of this.open.get(task.location) ?? []) if (other.id < task.id) this.close(other);
  }

  close(task: Task): void {
    task.state = 'closed';
    const others = this.open.get(task.location)?.filter((other) => other !== task);
    if (others?.length) this.open.set(task.location, others);
    else this.open.delete(task.location);
  }

  handedOver(task: Task, handover: Handover): void {
    task.awaited--;
    const tasks = this.handovers.get(handover);
    if (tasks) tasks.push(task);
    else this.handovers.set(handover, [task]);
  }

  remove(location: string): void {
    for (const task of this.open.get(location) ?? []) this.close(task);
    this.removals.add(location);
  }

  append(log: RowLog, rows: RowChange[], after?: Task): void {
    log.push({ rows, after });
    this.logs.add(log);
  }

  /** Commits all that is ready in one transaction, and says whether that changed any document. */
  commit(): { documents: boolean; rows: boolean } {
    const segments: SegmentInfo[] = [];
    const unwanted: SegmentInfo[] = [];
    const kept = new Set<Task>();
    for (const [handover, tasks] of this.handovers) {
      if (tasks.some((task) => task.state === 'undecided' || (task.state === 'kept' && task.awaited > 0))) continue;
      this.handovers.delete(handover);
      const alive = tasks.filter((task) => task.state === 'kept');
      (alive.length > 0 ? segments : unwanted).push(...handover.segments);
      for (const task of alive) kept.add(task);
    }

    const put: Item[] = [];
    const remove = [...this.removals];
    const rows: RowChange[][] = [];
    this.removals.clear();
    for (const task of kept) {
      this.close(task);
      const { location, id, source, stamp, changes } = task;
      put.push({ location, id, source, stamp });
      if (changes?.rows) rows.push(changes.rows);
      const old = changes?.replaces;
      if (old && this.writer.item(old.location)?.id === old.id) remove.push(old.location);
    }
    // A removal's rows were queued before any item that now takes its place, so they go first.
    const ordered = [...this.logs].flatMap((log) => this.takeReady(log));
    const changes = { segments, put, remove, rows: [...ordered, ...rows].flat() };

    if (unwanted.length > 0) this.writer.discard(unwanted);
    const changed = { documents: put.length + remove.length > 0, rows: changes.rows.length > 0 };
    if (changed.documents || changed.rows) this.writer.commit(changes);
    return changed;
  }

  private takeReady(log: RowLog): RowChange[][] {
    const waiting = log.findIndex(({ after }) => after && after.state !== 'closed');
    if (waiting < 0) this.logs.delete(log);
    return log.splice(0, waiting < 0 ? log.length : waiting).map(({ rows }) => rows);
  }
}
