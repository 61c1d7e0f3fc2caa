// Answers the main process from the engine's own. Built as one script, which engine-process.entry.ts runs.
import Module from 'node:module';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createBirpc } from 'birpc';
import { dispatch } from '../../core/api/dispatch.ts';
import { type EngineOptions, openEngine } from '../../core/engine/engine.ts';
import { type EngineServices, type MainServices, NO_TIMEOUT } from './services.ts';

// Starting the indexer costs as much as starting the window, so it waits for a lull in the window's calls.
const LULL_MS = 1_000;
const LONGEST_WAIT_MS = 5_000;
const WARM_UP_QUERY = 'the use of';

/** `keepCompiled` is given when V8 has no compiled form of this script yet. */
export function serve(options: Pick<EngineOptions, 'data' | 'presumeDamaged'>, keepCompiled?: () => void): void {
  let searches = 0;
  let lull: NodeJS.Timeout | undefined;
  const quiet = new Promise((done) => {
    lull = setTimeout(done, LULL_MS);
    setTimeout(done, LONGEST_WAIT_MS);
  }).then(() => {
    lull = undefined;
  });

  const services: EngineServices = {
    ready: async () => void (await opened),
    async call(method, input) {
      if (method === 'search') searches++;
      return dispatch((await opened).api, method, input).finally(() => lull?.refresh());
    },
    setOnBattery: async (onBattery) => (await opened).setOnBattery(onBattery),
    async close() {
      await (await opened).close();
      // Node writes its compile cache on a normal exit, and this process is about to be killed. Node 20's types lack it.
      (Module as unknown as { flushCompileCache(): void }).flushCompileCache();
    },
    async copyOut(location, parent) {
      const { writeCopy } = await import('./files.ts');
      return writeCopy(await (await opened).original(location), parent);
    },
    async exportTo(request, path) {
      const { writeExport } = await import('./files.ts');
      await writeExport(await opened, request, path);
    },
  };

  const main = createBirpc<MainServices, EngineServices>(services, {
    post: (message) => process.parentPort.postMessage(message),
    on: (listener) => process.parentPort.on('message', (event) => listener(event.data)),
    eventNames: ['status'],
    timeout: NO_TIMEOUT,
  });

  /** A process's first searches are ten times slower, until V8 has compiled them. Better these than the user's. */
  async function warmUp(): Promise<void> {
    const { api } = await opened;
    if ((await api.status()).documents === 0) return;
    const searchesBefore = searches;
    for (let length = 1; length <= WARM_UP_QUERY.length && searches === searchesBefore; length++) {
      await dispatch(api, 'search', { query: WARM_UP_QUERY.slice(0, length), prefix: true });
      await nextTurn();
    }
    keepCompiled?.();
  }

  // In this order because the indexer changes V8's flags, and what is compiled after that is of no use to a new start.
  const indexAfter = quiet.then(warmUp).catch(() => {});
  const { hasSession, cookies, keepCookies, proxy, certificates, render } = main;
  const browser = { hasSession, cookies, keepCookies, proxy, certificates, render };
  const opened = openEngine({ ...options, role: 'resident', browser, indexAfter });
  // `ready` is what reports a failure to open.
  opened.then((engine) => engine.onStatus(main.status)).catch(() => {});
}
