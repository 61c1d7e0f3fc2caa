import { UserError } from '../../api/errors.ts';
import type { Source } from '../../api/status.ts';
import type { BrowserServices } from '../../crawl/host.ts';
import { DamagedStoreError } from '../../index/errors.ts';
import { Data } from '../data/data.ts';
import { type Log, openLog } from '../data/log.ts';
import type { Tuning } from '../tuning.ts';
import { Turns } from '../turns.ts';
import { DiskFullError, isOutOfSpace } from './disk.ts';
import { Session } from './session.ts';
import type { PassRequest } from './source-kind.ts';
import type { LiveSource, LiveStatus } from './source-state.ts';
import { mayRebuildUnasked, setAside } from './store-folder.ts';

const STATUS_MS = 150;
/** A command that has written this much, and most of the store, leaves its large new segments as they are. */
const BULK_BYTES = 2 ** 22;

export interface IndexerOptions {
  dataFolder: string;
  resident: boolean;
  tuning: Tuning;
  browser?: BrowserServices;
  onLive(status: LiveStatus): void;
}

/** Keeps a session open for the holder of the writer's lock, and starts another after a fault. */
export class Indexer {
  readonly data: Data;
  readonly tuning: Tuning;
  readonly browser?: BrowserServices;
  readonly log: Log;
  /** What stopped indexing, until it is tried again. */
  fault?: UserError;
  /** Where each paused source had got to. */
  private readonly paused = new Map<number, LiveSource>();
  private session?: Session;
  private readonly turns = new Turns();
  private onBattery = false;
  private statusTimer?: NodeJS.Timeout;
  private retryTimer?: NodeJS.Timeout;
  private startAll: boolean;
  private closed = false;

  constructor(private readonly options: IndexerOptions) {
    this.data = new Data(options.dataFolder);
    this.tuning = options.tuning;
    this.browser = options.browser;
    this.log = openLog(options.dataFolder, 'indexer');
    const role = options.resident ? 'a resident' : 'a command';
    this.log.info(`Writing as ${role}, on Node ${process.version}, ${process.platform} ${process.arch}`);
    this.startAll = options.resident;
    if (options.resident) this.keepTrying();
  }

  /** Changes to the set-up take turns. */
  inTurn<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    return this.turns.take(step).finally(() => this.changed());
  }

  withSession<Result>(step: (session: Session) => Result | Promise<Result>): Promise<Result> {
    return this.inTurn(async () => step(await this.open()));
  }

  /** The session that is open once the changes asked for so far are made. */
  current(): Promise<Session | undefined> {
    return this.turns.take(() => this.session);
  }

  isPaused(id: number): boolean {
    const { paused, sources } = this.data.sources.read();
    return paused || sources.some((source) => source.id === id && source.paused);
  }

  start(session: Session, { id, kind, location, options }: Source, mode?: PassRequest['mode']): void {
    if (this.isPaused(id)) return;
    this.paused.delete(id);
    const runner = session.runner({ id, kind, location, options });
    if (mode) runner.request(mode);
    else runner.begin();
  }

  async stop(session: Session, id: number): Promise<void> {
    const runner = session.runners.get(id);
    // A crawl stores its own exact counts when it stops.
    const progress = runner?.source.kind === 'site' ? undefined : runner?.live.progress;
    if (progress) this.paused.set(id, { progress: { ...progress, perSecond: 0, secondsLeft: undefined, current: [] } });
    await session.stop(id);
  }

  /** In turn only: does something to the closed store, then carries on with the sources that were being worked on. */
  async reopenAfter(step: () => void, startAll = false): Promise<void> {
    const busy = [...(this.session?.runners ?? [])].filter(([, runner]) => runner.busy).map(([id]) => id);
    await this.endSession();
    this.startAll ||= startAll;
    try {
      step();
    } finally {
      const session = await this.open();
      for (const source of this.data.sources.read().sources)
        if (busy.includes(source.id)) this.start(session, source, 'resume');
    }
  }

  setOnBattery(onBattery = this.onBattery): void {
    this.onBattery = onBattery;
    this.session?.pool.setSlow(this.slow);
    if (!this.slow && this.options.resident) for (const runner of this.session?.runners.values() ?? []) runner.refine();
  }

  get live(): LiveStatus {
    const running = [...(this.session?.runners ?? [])].map(([id, runner]) => [id, runner.live]);
    return { message: this.fault?.message, sources: Object.fromEntries([...this.paused, ...running]) };
  }

  /** A command has no idle time for merging later, so it does now what its own changes have made due. */
  async tidyUp(): Promise<void> {
    const session = await this.current();
    if (!session || session.busy || !session.work.documents) return;
    const { bytes } = session.work;
    const allBytes = session.writer.segments.reduce((sum, segment) => sum + segment.bytes, 0);
    const isBulk = bytes > BULK_BYTES && bytes > 0.75 * allBytes;
    await session.maintenance.tidy(!isBulk);
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.retryTimer);
    clearTimeout(this.statusTimer);
    // Not in turn at first, since the step that has the turn may be waiting on the session.
    await this.endSession();
    await this.inTurn(() => this.endSession());
  }

  private get slow(): boolean {
    return this.onBattery && this.data.settings.read().slowOnBattery;
  }

  private async open(): Promise<Session> {
    if (this.closed) throw new UserError('Dowser is closing.');
    if (this.session) return this.session;
    let session: Session;
    try {
      session = this.newSession();
    } catch (error) {
      if (!(error instanceof DamagedStoreError)) throw error;
      this.setAside(error);
      session = this.newSession();
    }
    this.session = session;
    this.fault = undefined;
    try {
      await session.sweep();
    } catch (error) {
      await this.endSession();
      throw error;
    }
    if (this.startAll) for (const source of this.data.sources.read().sources) this.start(session, source);
    this.startAll = this.options.resident;
    if (this.options.resident) {
      session.maintenance.later();
      session.purgeIfDue().catch((error) => this.log.error('Purging failed', error));
    }
    return session;
  }

  private newSession(): Session {
    const { data, tuning, browser, log } = this;
    const session: Session = new Session({
      data,
      tuning,
      browser,
      log,
      resident: this.options.resident,
      slow: () => this.slow,
      changed: () => this.changed(),
      fault: (error) => this.fail(session, error),
    });
    return session;
  }

  private setAside(error: unknown): void {
    this.log.error('The store is damaged, and is set aside', error);
    setAside(this.data, true, this.tuning.reserveBytes);
    this.startAll = true;
  }

  private async endSession(fault?: Error): Promise<void> {
    const { session } = this;
    this.session = undefined;
    await session?.close(fault);
  }

  private fail(session: Session, error: unknown): void {
    if (session !== this.session) return;
    this.log.error('Indexing stopped', error);
    this.fault = this.explain(error);
    const ended = this.endSession(this.fault);
    this.inTurn(async () => {
      await ended;
      if (error instanceof DamagedStoreError && mayRebuildUnasked(this.data)) {
        this.setAside(error);
        await this.open();
      } else if (this.options.resident) this.tryLater();
    }).catch((failure) => this.log.error('Recovering failed', failure));
  }

  private explain(error: unknown): UserError {
    if (isOutOfSpace(error, this.data.indexFolder())) return new DiskFullError(this.data.indexFolder());
    return error instanceof UserError ? error : new UserError(`Indexing has stopped: ${(error as Error).message}`);
  }

  private keepTrying(): void {
    this.inTurn(() => this.open()).catch((error) => {
      this.log.error('The store could not be opened', error);
      this.fault = this.explain(error);
      this.tryLater();
    });
  }

  private tryLater(): void {
    clearTimeout(this.retryTimer);
    if (!this.closed) this.retryTimer = setTimeout(() => this.keepTrying(), this.tuning.minuteMs);
  }

  private changed(): void {
    if (this.closed) return;
    this.statusTimer ??= setTimeout(() => {
      this.statusTimer = undefined;
      this.options.onLive(this.live);
    }, STATUS_MS);
  }
}
