// What the indexer asks of each kind of source, and what it offers them.
import type { AddSourceRequest } from '../../api/requests.ts';
import type { Problem, Progress } from '../../api/sources.ts';
import type { Source, SourceStatus } from '../../api/status.ts';
import type { BrowserServices } from '../../crawl/host.ts';
import type { Item, RowChange, Tables } from '../../index/types.ts';
import type { Job, ResultOf } from '../pool/jobs.ts';
import type { Lane } from '../pool/order.ts';

/** The committed state of the store. */
export interface Records extends Tables {
  item(location: string): Item | undefined;
  items(prefix?: string): Iterable<Item>;
}

/** An item whose documents are built but not yet alive. Call exactly one of the two methods. */
export interface Built<Result> {
  result: Result;
  /** Makes it the item at its location. */
  keep(stamp: string, changes?: KeptWith): void;
  discard(): void;
}

export interface KeptWith {
  /** These commit with the item. */
  rows?: RowChange[];
  /** These commit as if given to `write`, but never before the item. */
  orderedRows?: RowChange[];
  /** An item elsewhere that goes in the same transaction, unless it has changed by then. */
  replaces?: Item;
}

export interface BuildOptions {
  /** `urgent` goes before all else, and `background` after. */
  lane?: Lane;
  /** About how many bytes of plain text would take as long. */
  cost: number;
}

/** One source's way into the index. Of several changes to one location, the last that was asked for wins. */
export interface Intake {
  records: Records;
  /** Resolves as soon as a worker has read the job. Rejects with a ReadFailure if the job threw, hung or crashed. */
  build<J extends Job>(location: string, job: J, options: BuildOptions): Promise<Built<ResultOf<J>>>;
  /** The same for one item that several workers share. */
  buildParts<J extends Job>(location: string, jobs: J[], options: BuildOptions): Promise<Built<ResultOf<J>[]>>;
  /** Queues rows, which commit in the order of the calls, and the removal of items, which may commit sooner. */
  write(rows: RowChange[], remove?: string[]): void;
  /** Resolves when all that was kept or written so far is committed. */
  flush(): Promise<void>;
}

export interface Services {
  intake: Intake;
  browser?: BrowserServices;
  report(progress: Progress): void;
}

export interface PassRequest {
  /** Aborted to pause. Builds that have not started then reject. */
  signal: AbortSignal;
  /** `resume` finishes what is unfinished, `update` checks everything, `retry` also reads again what failed. */
  mode: 'resume' | 'update' | 'retry';
  /** From `watch`: only these places may have changed. Such a pass runs at once, beside any other. */
  paths?: string[];
}

export interface PassOutcome {
  state: 'idle' | 'offline' | 'failed' | 'paused';
  message?: string;
  /** This process cannot do it, so it stays due for one that can. */
  postponed?: boolean;
}

export interface WatchListener {
  changed(paths: string[]): void;
  /** The work of starting to watch is over. */
  ready(): void;
  /** Watching cannot see every change, for this reason. */
  incomplete(reason: string): void;
}

/** The writing half of a kind, loaded only by the holder of the writer's lock. */
export interface SourceWriter {
  /** Checks a target and says what to store. Throws a UserError, having changed nothing, if it cannot be used. */
  resolve(request: AddSourceRequest, browser?: BrowserServices): Promise<Omit<Source, 'id'>>;
  /** Brings the index up to date with the source. The indexer runs one pass of a source at a time. */
  pass(source: Source, services: Services, request: PassRequest): Promise<PassOutcome>;
  /** Reports changes as they happen, until closed. */
  watch?(source: Source, listener: WatchListener): Promise<{ close(): Promise<void> }>;
  /** Does the slow work that a pass leaves until all else is done. */
  refine?(source: Source, services: Services, signal: AbortSignal): Promise<void>;
  /** The changes that forget its unfinished work. */
  cancel?(records: Records, source: Source): RowChange[];
  /** The changes that remove all its rows. */
  forget(records: Records, source: Source): RowChange[];
}

/** The reading half of a kind, which any process can use. It must be light to import. */
export interface SourceReader {
  summary(records: Records, source: Source): Pick<SourceStatus, 'skipped' | 'progress' | 'waitingForOcr'>;
  problems(records: Records, source: Source): Problem[];
}
