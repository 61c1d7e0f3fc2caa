import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../api/errors.ts';
import type { Source } from '../../api/status.ts';
import { Data } from '../data/data.ts';
import { checkDataFolder, makePrivateFolder } from '../data/folder.ts';
import { DiskFullError, isOutOfSpace } from '../indexer/disk.ts';
import type { IndexerOptions } from '../indexer/indexer.ts';
import type { Manager } from '../indexer/manager.ts';
import type { LiveStatus } from '../indexer/source-state.ts';
import { freeSpare } from '../indexer/spare.ts';
import type { Texts } from '../indexer/texts.ts';
import { tuned } from '../tuning.ts';
import type { EngineOptions } from '../types.ts';
import type { Holder, ManagerMethod } from './holder.ts';
import { tryLock } from './lock.ts';
import { Disconnected } from './rpc.ts';
import { type Door, knock, openDoor } from './socket.ts';

const RETRY_MS = 50;
const LIVE_WAIT_MS = 2000;
/** A call is given up when this process's own indexer has died under it this often. */
const MOST_DEATHS = 3;
const LONGEST_RESTART_MS = 60_000;
/** The ways out of a full disk. */
const FREEING: ManagerMethod[] = ['removeSource', 'compact', 'rebuild', 'changeSettings'];

/** This process's way to whoever holds the writer's lock. When nobody does, it takes the lock itself. */
export class Link {
  /** The last word from the holder, while there is one. */
  private live?: LiveStatus;
  /** Changes have been asked for since then. */
  private stale = false;
  private holder?: Promise<Holder>;
  /** What the next holder has to be told again, should this one go before the work is settled. */
  private readonly unsettled = new Map<string, { name: ManagerMethod; input: { source?: number } }>();
  private onBattery = false;
  private deaths = 0;
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly dataFolder: string,
    private readonly options: EngineOptions,
    private readonly changed: () => void,
  ) {}

  get connected(): boolean {
    return this.holder !== undefined;
  }

  async call<Name extends ManagerMethod>(
    name: Name,
    input: Parameters<Manager[Name]>[0],
  ): Promise<Awaited<ReturnType<Manager[Name]>>> {
    if (FREEING.includes(name)) freeSpare(new Data(this.dataFolder));
    for (const deaths = this.deaths; ; ) {
      try {
        const result = await (await this.connect()).call(name, input);
        this.remember(name, input as { source?: number }, result);
        return result as Awaited<ReturnType<Manager[Name]>>;
      } catch (error) {
        if (isOutOfSpace(error, this.dataFolder)) throw new DiskFullError(this.dataFolder);
        if (!(error instanceof Disconnected)) throw error;
        if (this.deaths - deaths >= MOST_DEATHS)
          throw new UserError(`The indexer keeps stopping. See the logs in ${this.dataFolder}.`);
      } finally {
        this.stale = true;
      }
    }
  }

  /** It starts no indexer: the next one is told when it is reached. */
  setOnBattery(onBattery: boolean): void {
    this.onBattery = onBattery;
    this.holder?.then((holder) => holder.call('setOnBattery', { onBattery })).catch(() => {});
  }

  async addTexts(texts: Texts): Promise<void> {
    const holder = await this.connect();
    if (!holder.addTexts) throw new UserError(`Another process is indexing into ${this.dataFolder}.`);
    await holder.addTexts(texts);
  }

  /** Does not wait long: the indexer's thread may be in the middle of a compaction. */
  async freshLive(): Promise<LiveStatus | undefined> {
    if (this.live && !this.stale) return this.live;
    const asked = this.holder?.then((holder) => holder.call('live') as Promise<LiveStatus>).catch(() => undefined);
    return (await Promise.race([asked, sleep(LIVE_WAIT_MS, undefined, { ref: false })])) ?? this.live;
  }

  /** For a resident, which has to hold the lock whenever nobody else does. */
  stayConnected(): void {
    this.connect().catch((error) => {
      if (this.closed) return;
      const reason = isOutOfSpace(error, this.dataFolder) ? new DiskFullError(this.dataFolder) : error;
      this.options.onNotice?.(reason.message);
      this.lose(LONGEST_RESTART_MS);
    });
  }

  private connect(): Promise<Holder> {
    if (this.closed) return Promise.reject(new UserError('Dowser is closing.'));
    this.holder ??= this.reach().catch((error) => {
      this.holder = undefined;
      throw error;
    });
    return this.holder;
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    await (await this.holder?.catch(() => undefined))?.close();
  }

  private remember(name: ManagerMethod, input: { source?: number } | undefined, result: unknown): void {
    const key = JSON.stringify(input);
    if (name === 'update') this.unsettled.set(key, { name, input: input ?? {} });
    if (name === 'addSource' || name === 'editSource') {
      this.unsettled.set(key, { name: 'resume', input: { source: (result as Source).id } });
    }
    if (name !== 'settled') return;
    for (const [each, work] of this.unsettled) {
      if (input?.source === undefined || work.input.source === input.source) this.unsettled.delete(each);
    }
  }

  private async reach(): Promise<Holder> {
    checkDataFolder(this.dataFolder);
    makePrivateFolder(this.dataFolder);
    while (!this.closed) {
      const unlock = tryLock(this.dataFolder);
      const listener = { live: (status: LiveStatus) => this.hear(status), gone: () => this.lose(0) };
      const holder = await (unlock ? this.hold(unlock) : knock(this.dataFolder, listener));
      if (holder) {
        // A holder takes calls in order, so nothing needs to wait for these. A loss shows in the next call.
        const tell = (name: ManagerMethod, input?: unknown): Promise<unknown> =>
          holder.call(name, input).catch(() => undefined);
        if (this.onBattery) void tell('setOnBattery', { onBattery: true });
        for (const { name, input } of this.unsettled.values()) void tell(name, input);
        void tell('live').then((status) => status && this.hear(status as LiveStatus));
        return holder;
      }
      // The holder is starting or ending.
      await sleep(RETRY_MS);
    }
    throw new UserError('Dowser is closing.');
  }

  private async hold(unlock: () => void): Promise<Holder> {
    const { role, browser, tuning } = this.options;
    let door: Door | undefined;
    let indexer: Holder | undefined;
    const options: IndexerOptions = {
      dataFolder: this.dataFolder,
      resident: role === 'resident',
      tuning: tuned(tuning),
      browser,
      onLive: (status) => {
        door?.announce(status);
        this.hear(status);
      },
    };
    const died = (): void => {
      door?.close();
      unlock();
      this.lose(Math.min(RETRY_MS * 4 ** this.deaths++, LONGEST_RESTART_MS));
    };
    // Guests go first: each then takes the lock, or finds who has, and asks again.
    const close = async (): Promise<void> => {
      door?.close();
      await indexer?.close().finally(unlock);
    };
    try {
      const start = options.resident
        ? (await import('./in-thread.ts')).indexInThread
        : (await import('./in-process.ts')).indexHere;
      door = await openDoor(this.dataFolder, async (name, input) => indexer?.call(name, input));
      indexer = start(options, died);
      return { ...indexer, close };
    } catch (error) {
      door?.close();
      unlock();
      throw error;
    }
  }

  private hear(status: LiveStatus): void {
    this.live = status;
    this.stale = false;
    this.changed();
  }

  private lose(waitMs: number): void {
    this.holder = undefined;
    this.live = undefined;
    this.changed();
    if (this.options.role !== 'resident' || this.closed) return;
    this.timer = setTimeout(() => this.stayConnected(), waitMs);
  }
}
