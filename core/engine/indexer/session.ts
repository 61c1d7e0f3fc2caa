import { rmSync } from 'node:fs';
import { UserError } from '../../api/errors.ts';
import type { Source } from '../../api/status.ts';
import type { BrowserServices } from '../../crawl/host.ts';
import type { BuiltSegment, RowChange, SegmentInfo } from '../../index/types.ts';
import { IndexWriter } from '../../index/writer.ts';
import type { Data } from '../data/data.ts';
import { makePrivateFolder } from '../data/folder.ts';
import type { Log } from '../data/log.ts';
import { FileWriter } from '../files/writer.ts';
import { CrashJournal } from '../pool/crash-journal.ts';
import { Pool } from '../pool/pool.ts';
import type { Tuning } from '../tuning.ts';
import { DiskFullError, hasRoom } from './disk.ts';
import { Maintenance } from './maintenance.ts';
import { Pipeline } from './pipeline.ts';
import { Runner } from './runner.ts';
import type { SourceWriter } from './source-kind.ts';
import { SOURCE_STATES, type StoredState, stateRow } from './source-state.ts';
import { keepSpare } from './spare.ts';

/** How long closing waits for what has been read to be committed. */
const GRACE_MS = 1500;

export interface SessionHost {
  data: Data;
  tuning: Tuning;
  resident: boolean;
  browser?: BrowserServices;
  log: Log;
  /** Whether to spare the battery. */
  slow(): boolean;
  changed(): void;
  fault(error: unknown): void;
}

/** The open store, with all that writes to it. A fault, a move or a rebuild ends one session and starts another. */
export class Session {
  readonly writer: IndexWriter;
  readonly pool: Pool;
  readonly pipeline: Pipeline;
  readonly maintenance: Maintenance;
  readonly files: FileWriter;
  readonly runners = new Map<number, Runner>();
  /** The bytes of the segments that it has written, and whether it has changed any document. */
  readonly work = { bytes: 0, documents: false };
  private readonly ending = new AbortController();
  readonly ended = this.ending.signal;
  private readonly folder: string;
  private readonly journal: CrashJournal;
  private purging?: Promise<void>;

  constructor(private readonly host: SessionHost) {
    const { data, tuning, log, fault } = host;
    this.folder = data.presentIndexFolder();
    makePrivateFolder(this.folder);
    this.writer = IndexWriter.open(this.folder, { analyzer: tuning.analyzer });
    keepSpare(data);
    this.journal = new CrashJournal(data.folder);
    if (host.resident) this.journal.arm();
    this.pool = new Pool({
      indexFolder: this.folder,
      tuning,
      journal: this.journal,
      log,
      fault,
      stage: (segment) => this.stage(segment),
      discard: (segments) => this.writer.discard(segments),
    });
    this.pool.setSlow(host.slow());
    this.pipeline = new Pipeline(this.writer, this.pool, this.journal, {
      fault,
      committed: (documents) => this.committed(documents),
    });
    this.maintenance = new Maintenance({
      writer: this.writer,
      pool: this.pool,
      fault,
      busy: () => this.busy,
      hasRoomToCompact: () => hasRoom(this.folder, this.writer.usedBytes),
      changed: host.changed,
    });
    this.files = new FileWriter(data, tuning);
  }

  get busy(): boolean {
    return [...this.runners.values()].some((runner) => runner.busy);
  }

  get readingFiles(): boolean {
    return this.fileRunners.some((runner) => runner.passing);
  }

  private get fileRunners(): Runner[] {
    return [...this.runners.values()].filter(({ source }) => source.kind !== 'site');
  }

  async kindOf({ kind }: Pick<Source, 'kind'>): Promise<SourceWriter> {
    return kind === 'site' ? (await import('../sites/writer.ts')).siteWriter : this.files;
  }

  runner(source: Source): Runner {
    let runner = this.runners.get(source.id);
    if (!runner) {
      const { resident, tuning, browser, log, slow, changed, fault } = this.host;
      runner = new Runner(source, {
        pipeline: this.pipeline,
        resident,
        minuteMs: tuning.minuteMs,
        browser,
        log,
        kindOf: (each) => this.kindOf(each),
        mayRefine: () => resident && !slow(),
        changed,
        fault,
      });
      this.runners.set(source.id, runner);
    }
    return runner;
  }

  /** Says whether it had a runner. */
  async stop(source: number): Promise<boolean> {
    const runner = this.runners.get(source);
    await runner?.stop();
    return this.runners.delete(source);
  }

  /** Forgets the unfinished work of a source that is stopped. */
  async cancel(source: Source): Promise<void> {
    const rows = (await this.kindOf(source)).cancel?.(this.writer, source) ?? [];
    const now = Date.now();
    this.commit([...rows, stateRow(source.id, { source, state: 'idle', updated: now, checked: now })]);
  }

  /** Removes all that belongs to sources which are no longer on the list. */
  async sweep(): Promise<void> {
    const { data } = this.host;
    const listed = new Set(data.sources.read().sources.map(({ id }) => id));
    for (const { value } of [...this.writer.rows<StoredState>(SOURCE_STATES)]) {
      const { source } = value;
      if (listed.has(source.id)) continue;
      const kind = await this.kindOf(source);
      const remove: string[] = [];
      for (const item of this.writer.items()) if (item.source === source.id) remove.push(item.location);
      data.store.change(() => ({ purgeDue: true }));
      this.journal.acquitAllOf(source.id);
      this.commit([...kind.forget(this.writer, source), stateRow(source.id)], remove);
    }
  }

  /** Takes deleted text off the disk. Returns false if that has to wait for room. */
  async purge(): Promise<boolean> {
    const { data } = this.host;
    rmSync(data.damagedFolder(), { recursive: true, force: true });
    // A pass that is running may yet remove what a new rule covers.
    const last = !this.readingFiles;
    await this.pipeline.drainCancelled();
    const done = await this.maintenance.purge();
    if (done) keepSpare(data);
    if (done && last && data.store.read().purgeDue) data.store.change(() => ({ purgeDue: false }));
    return done;
  }

  /** Waits for the passes over files, and purges if that is due. */
  purgeIfDue(): Promise<void> {
    const purge = async (): Promise<void> => {
      await Promise.all(this.fileRunners.map((runner) => runner.settled(false)));
      if (this.host.data.store.read().purgeDue) await this.purge();
    };
    this.purging ??= purge().finally(() => {
      this.purging = undefined;
    });
    return this.purging;
  }

  /** What a new rule covers leaves the disk too. The mark is set first as well, for a process that dies meanwhile. */
  purgeAfterPass(source: number): void {
    const mark = (): unknown => this.host.data.store.change(() => ({ purgeDue: true }));
    mark();
    this.runners
      .get(source)
      ?.settled(false)
      .then(async () => {
        if (this.ended.aborted) return;
        mark();
        await this.purgeIfDue();
      })
      .catch((error) => this.host.log.error('Purging failed', error));
  }

  /** After a `fault`, nothing more is committed. */
  async close(fault?: Error): Promise<void> {
    const reason = fault ?? new UserError('Indexing was stopped.');
    this.ending.abort(reason);
    this.maintenance.stop(reason);
    if (fault) this.pipeline.stop(fault);
    const grace = setTimeout(() => this.pipeline.stop(reason), GRACE_MS);
    await Promise.all([...this.runners.values()].map((runner) => runner.stop()));
    clearTimeout(grace);
    this.pipeline.stop(reason);
    // A worker inside a system call cannot be stopped, and must not keep the lock from being freed.
    await Promise.race([this.pool.close(), new Promise((resolve) => setTimeout(resolve, GRACE_MS).unref())]);
    this.journal.close();
    await this.writer.close();
  }

  private commit(rows: RowChange[], remove: string[] = []): void {
    this.writer.commit({ rows, remove });
    this.committed(remove.length > 0);
  }

  private stage(segment: BuiltSegment): SegmentInfo {
    const { bytes } = segment.info;
    // The reserve must not stand in the way of the work that frees the disk.
    const reserve = this.maintenance.purging ? 0 : this.host.tuning.reserveBytes;
    if (!hasRoom(this.folder, reserve + bytes)) throw new DiskFullError(this.folder);
    this.work.bytes += bytes;
    return this.writer.stage(segment);
  }

  private committed(documents: boolean): void {
    this.work.documents ||= documents;
    if (documents) this.maintenance.later();
    this.host.changed();
  }
}
