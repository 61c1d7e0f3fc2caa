import { setMaxListeners } from 'node:events';
import type { Progress } from '../../api/sources.ts';
import type { Source } from '../../api/status.ts';
import type { BrowserServices } from '../../crawl/host.ts';
import { DamagedStoreError } from '../../index/errors.ts';
import type { Log } from '../data/log.ts';
import { PassIntake } from './intake.ts';
import type { Pipeline } from './pipeline.ts';
import { Alarm, minutesBetweenPasses } from './schedule.ts';
import type { PassOutcome, PassRequest, Services, SourceWriter } from './source-kind.ts';
import { type LiveSource, stateRow, storedState } from './source-state.ts';

type Mode = PassRequest['mode'];
/** Each includes those before it. */
const MODES: Mode[] = ['resume', 'update', 'retry'];

export interface RunnerHost {
  pipeline: Pipeline;
  resident: boolean;
  minuteMs: number;
  browser?: BrowserServices;
  log: Log;
  kindOf(source: Source): Promise<SourceWriter>;
  /** Whether slow work may run without being asked for. */
  mayRefine(): boolean;
  changed(): void;
  fault(error: unknown): void;
}

interface Activity {
  controller: AbortController;
  done: Promise<unknown>;
  progress?: Progress;
}

/** Runs one source: its passes, its watch, its schedule and its slow work. Once stopped, it stays stopped. */
export class Runner {
  private readonly activities = new Set<Activity>();
  private readonly alarm: Alarm;
  private wanted?: Mode;
  private passes?: Promise<void>;
  private refining?: Promise<void>;
  private refineAgain = false;
  private watch?: { close(): Promise<void> };
  /** Why watching cannot see every change. */
  private blindSpot?: string;
  private looks = 0;
  /** Changes that were looked at while another pass ran, which may have committed an older view of them since. */
  private readonly contested = new Set<string>();
  private stopped = false;

  constructor(
    readonly source: Source,
    private readonly host: RunnerHost,
  ) {
    this.alarm = new Alarm(30 * host.minuteMs);
  }

  get passing(): boolean {
    return this.passes !== undefined;
  }

  get busy(): boolean {
    return this.passing || this.activities.size > 0;
  }

  get live(): LiveSource {
    const progress = [...this.activities].find((activity) => activity.progress)?.progress;
    const working = this.source.kind === 'site' ? 'crawling' : 'indexing';
    const minutes = minutesBetweenPasses(this.source, 'idle', false);
    const remedy = minutes ? `It is checked every ${minutes} minutes.` : 'Update it to catch up.';
    return {
      state: this.passes || progress ? working : undefined,
      message: this.blindSpot && `${this.blindSpot} ${remedy}`,
      progress,
    };
  }

  /** For a resident: catches up on what happened while nothing ran. */
  begin(): void {
    const stored = storedState(this.host.pipeline.writer, this.source.id);
    if (this.source.kind !== 'site' || !stored?.checked || stored.state === 'paused') this.request('resume');
    else this.schedule();
  }

  /** Starts a pass now, or as soon as the one that is running ends. */
  request(mode: Mode): void {
    // A crawl that is running is the check that was asked for; another could take hours.
    if (this.passing && this.source.kind === 'site' && mode !== 'retry') return;
    this.wanted = MODES[Math.max(MODES.indexOf(mode), MODES.indexOf(this.wanted ?? mode))];
    this.passes ??= this.runPasses();
    this.host.changed();
  }

  /** Starts the slow work once the passes have ended. */
  refine(): void {
    this.refineAgain = true;
    this.refining ??= this.runRefining();
  }

  async settled(withRefining: boolean): Promise<void> {
    while (this.passes || (withRefining && this.refining)) await (this.passes ?? this.refining);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.alarm.clear();
    for (const { controller } of this.activities) controller.abort();
    await Promise.all([this.passes, this.refining, ...[...this.activities].map(({ done }) => done)]);
    await this.stopWatching();
  }

  private async runPasses(): Promise<void> {
    // Lets the caller store this promise, and requests made together share a pass.
    await undefined;
    while (this.wanted && !this.stopped) {
      const mode = this.wanted;
      this.wanted = undefined;
      await this.looking(() => this.act((kind, services, signal) => this.pass(kind, services, { signal, mode })));
    }
    this.passes = undefined;
    if (this.host.resident) this.schedule();
    this.host.changed();
  }

  private async pass(kind: SourceWriter, services: Services, request: PassRequest): Promise<void> {
    const { source } = this;
    const { intake } = services;
    const before = storedState(intake.records, source.id);
    // Stored first, so that a pass which is cut short is known to be unfinished.
    if (!before || source.kind === 'site') {
      intake.write([stateRow(source.id, { ...before, source, state: 'paused', message: undefined })]);
      await intake.flush();
    }
    if (this.host.resident && before?.state !== 'offline') await this.startWatching(kind);
    if (before?.state !== 'offline') this.host.pipeline.hurry();
    if (request.mode === 'retry') this.host.pipeline.journal.acquitAllOf(source.id);
    const outcome = await kind.pass(source, services, request).catch((error): PassOutcome => {
      if (request.signal.aborted || error instanceof DamagedStoreError) throw error;
      this.host.log.error(`A pass of source ${source.id} failed`, error);
      return { state: 'failed', message: `It could not be indexed: ${(error as Error).message}` };
    });
    if (request.signal.aborted) return;
    const checked = outcome.postponed ? undefined : Date.now();
    const updated = (outcome.state === 'idle' && checked) || before?.updated;
    await intake.flush();
    if (outcome.state !== 'offline' || before?.state !== 'offline' || source.kind === 'site') {
      this.host.log.info(`Source ${source.id} (${source.kind}) is ${outcome.state} after a pass (${request.mode})`);
      intake.write([stateRow(source.id, { source, state: outcome.state, message: outcome.message, updated, checked })]);
    }
    if (outcome.state === 'offline') await this.stopWatching();
    // It is back, and was not watched during this pass.
    else if (this.host.resident && before?.state === 'offline' && kind.watch) this.wanted ??= 'resume';
  }

  private lookAt(paths: string[]): void {
    if (this.looks > 0) for (const path of paths) this.contested.add(path);
    void this.looking(() =>
      this.act(async (kind, services, signal) => {
        const { state } = await kind.pass(this.source, services, { signal, mode: 'update', paths });
        if (state !== 'idle') this.request('update');
      }),
    );
  }

  private async looking(look: () => Promise<void>): Promise<void> {
    this.looks++;
    await look();
    if (--this.looks > 0 || this.stopped) return;
    const paths = [...this.contested];
    this.contested.clear();
    if (paths.length > 0) this.lookAt(paths);
    else if (this.watch && this.host.mayRefine()) this.refine();
  }

  private async runRefining(): Promise<void> {
    await this.settled(false);
    while (this.refineAgain && !this.stopped) {
      this.refineAgain = false;
      await this.act(async (kind, services, signal) => kind.refine?.(this.source, services, signal));
    }
    this.refining = undefined;
  }

  /** Never rejects, and ends only when what the work kept is committed. */
  private async act(
    work: (kind: SourceWriter, services: Services, signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    if (this.stopped) return;
    const { pipeline, browser, log, changed } = this.host;
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const intake = new PassIntake(pipeline, this.source.id, controller.signal);
    const report = (progress: Progress): void => {
      activity.progress = progress;
      changed();
    };
    const done = this.host
      .kindOf(this.source)
      .then((kind) => (this.stopped ? undefined : work(kind, { intake, browser, report }, controller.signal)))
      .finally(() => intake.finish())
      .catch((error) => {
        if (error instanceof DamagedStoreError) this.host.fault(error);
        else if (!this.stopped) log.error(`Work on source ${this.source.id} failed`, error);
      });
    const activity: Activity = { controller, done };
    this.activities.add(activity);
    await done;
    this.activities.delete(activity);
    if (activity.progress) changed();
  }

  private async startWatching(kind: SourceWriter): Promise<void> {
    this.watch ??= await kind.watch?.(this.source, {
      changed: (paths) => this.lookAt(paths),
      ready: this.host.changed,
      incomplete: (reason) => {
        if (this.blindSpot) return;
        this.blindSpot = reason;
        if (!this.passes) this.schedule();
        this.host.changed();
      },
    });
  }

  private async stopWatching(): Promise<void> {
    const { watch } = this;
    this.watch = undefined;
    this.blindSpot = undefined;
    await watch?.close();
  }

  private schedule(): void {
    if (this.stopped) return;
    const stored = storedState(this.host.pipeline.writer, this.source.id);
    const minutes = minutesBetweenPasses(this.source, stored?.state ?? 'failed', !this.blindSpot);
    const from = (this.source.kind === 'site' && stored?.state !== 'paused' && stored?.checked) || Date.now();
    if (minutes > 0) this.alarm.set(from + minutes * this.host.minuteMs, () => this.request('update'));
  }
}
