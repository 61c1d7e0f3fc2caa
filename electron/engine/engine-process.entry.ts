// The engine's own process: a damaged store can kill it outright, and the window has to outlive that.
import Module from 'node:module';
import { createBirpc } from 'birpc';
import { dispatch } from '../../core/api/dispatch.ts';
import { openEngine } from '../../core/engine/engine.ts';
import { type EngineServices, type MainServices, NO_TIMEOUT } from './services.ts';

const [data] = process.argv.slice(2);

const services: EngineServices = {
  ready: async () => void (await opened),
  call: async (method, input) => dispatch((await opened).api, method, input),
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

const { hasSession, cookies, keepCookies, proxy, certificates, render } = main;
const opened = openEngine({
  data,
  role: 'resident',
  browser: { hasSession, cookies, keepCookies, proxy, certificates, render },
});
// `ready` is what reports a failure to open.
opened.then((engine) => engine.onStatus(main.status)).catch(() => {});
