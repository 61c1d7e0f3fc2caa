import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { type BirpcReturn, createBirpc } from 'birpc';
import { type UtilityProcess, utilityProcess } from 'electron';
import type { Api, MethodName } from '../../core/api/contract.ts';
import { UserError } from '../../core/api/errors.ts';
import type { EngineState } from '../../core/api/shell.ts';
import type { Status } from '../../core/api/status.ts';
import type { BrowserServices } from '../../core/crawl/host.ts';
import type { Log } from '../../core/engine/data/log.ts';
import { isMemoryFault } from '../../core/engine/memory-fault.ts';
import { lastRead } from '../../core/engine/pool/crash-journal.ts';
import { builtFile, profileFile } from '../paths.ts';
import { type EngineServices, type MainServices, NO_TIMEOUT } from './services.ts';

/** The wait before each restart. An engine that dies more often than this within `CRASH_WINDOW_MS` stays down. */
const RESTART_DELAYS_MS = [200, 500, 1_000, 2_000];
const CRASH_WINDOW_MS = 60_000;
const KEEPS_STOPPING = 'The search engine keeps stopping. Its log may say why, and "dowser check" tests the index.';
const CLOSE_DEADLINE_MS = 4_000;
/** A death by a signal has that signal in the low bits of its code. */
const SIGNAL_BITS = 0x7f;

/** Runs the engine in a process of its own, and brings it back when that dies. */
export class EngineSupervisor extends EventEmitter<{ status: [Status]; state: [EngineState] }> {
  state: EngineState = { state: 'running' };
  status?: Status;
  private child?: UtilityProcess;
  private current: Promise<EngineServices>;
  private crashes: { time: number; byStore: boolean }[] = [];
  private stopping = false;

  constructor(
    private readonly data: string,
    private readonly browser: BrowserServices,
    private readonly log: Log,
  ) {
    super();
    this.on('status', (status) => {
      this.status = status;
    });
    this.current = this.spawn();
  }

  /** Waits while the engine restarts, and rejects while it is down. */
  async services(): Promise<EngineServices> {
    if (this.state.state === 'failed') throw new UserError(this.state.message);
    return this.current;
  }

  async call<Name extends MethodName>(
    method: Name,
    input: Parameters<Api[Name]>[0],
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    return (await (await this.services()).call(method, input)) as Awaited<ReturnType<Api[Name]>>;
  }

  /** Tries again after the supervisor has given up. */
  restart(): void {
    if (this.state.state !== 'failed') return;
    this.crashes = [];
    this.restartAfter(0, 'The search engine is starting again.');
  }

  async stop(): Promise<void> {
    this.stopping = true;
    const closed = this.services().then((engine) => engine.close());
    await Promise.race([closed, delay(CLOSE_DEADLINE_MS)]).catch(() => {});
    this.child?.kill();
  }

  private async spawn(): Promise<EngineServices> {
    if (this.stopping) throw new UserError('Dowser is quitting.');
    const started = Date.now();
    const damaged = this.crashes.filter(({ byStore }) => byStore).length >= RESTART_DELAYS_MS.length;
    const args = [this.data, profileFile('compiled', 'engine'), damaged ? 'damaged' : 'sound'];
    const child = utilityProcess.fork(builtFile('engine-process.js'), args, {
      serviceName: 'Dowser engine',
      // The first is `process.noAsar` for all of its threads; the second spares the indexer's threads their compiling.
      env: { ...process.env, ELECTRON_NO_ASAR: '1', NODE_COMPILE_CACHE: profileFile('compiled') },
    });
    this.child = child;
    const engine = createBirpc<EngineServices, MainServices>(
      { ...this.browser, status: (status) => void this.emit('status', status) },
      {
        post: (message) => child.postMessage(message),
        on: (listener) => child.on('message', listener),
        timeout: NO_TIMEOUT,
      },
    );
    child.once('exit', (code) => {
      engine.$close(new UserError('The search engine stopped before it could answer.'));
      if (this.child === child && !this.stopping) this.recover(code, started);
    });
    void this.announce(engine, child);
    return engine;
  }

  private async announce(engine: BirpcReturn<EngineServices, MainServices>, child: UtilityProcess): Promise<void> {
    try {
      await engine.ready();
      this.setState({ state: 'running' });
    } catch (error) {
      if (this.child !== child || this.stopping) return;
      // It is alive and has refused to open, as with a store from a newer version. Trying again would not help.
      this.child = undefined;
      engine.$close(error as Error);
      child.kill();
      this.setState({ state: 'failed', message: (error as Error).message });
      return;
    }
    await engine.call('status', undefined).then(
      (status) => this.emit('status', status as Status),
      () => {},
    );
  }

  /** A rebuild can mean days of crawling, so the store is not blamed for what a file may have done. */
  private blamesStore(code: number, started: number): boolean {
    try {
      return isMemoryFault(code, code & SIGNAL_BITS) && lastRead(this.data, started).size === 0;
    } catch {
      // A command has taken over from the engine, and is clearing its journal.
      return false;
    }
  }

  private recover(code: number, started: number): void {
    this.child = undefined;
    this.log.info(`The engine's process ended with code ${code}`);
    this.crashes = [
      ...this.crashes.filter(({ time }) => Date.now() - time < CRASH_WINDOW_MS),
      { time: Date.now(), byStore: this.blamesStore(code, started) },
    ];
    const wait = RESTART_DELAYS_MS[this.crashes.length - 1];
    if (wait !== undefined) this.restartAfter(wait, 'The search engine stopped unexpectedly and is starting again.');
    else this.setState({ state: 'failed', message: KEEPS_STOPPING });
  }

  private restartAfter(wait: number, message: string): void {
    this.current = delay(wait).then(() => this.spawn());
    this.setState({ state: 'restarting', message });
  }

  private setState(state: EngineState): void {
    this.state = state;
    this.emit('state', state);
  }
}
