import { buildApi } from './api.ts';
import { Runtime } from './runtime.ts';
import type { Engine, EngineOptions } from './types.ts';

export type { Audience, Engine, EngineOptions, Role } from './types.ts';

export async function openEngine(options: EngineOptions): Promise<Engine> {
  const runtime = new Runtime(options);
  if (options.presumeDamaged) (await import('./link/unopened.ts')).setAsideUnopened(runtime.data, options.tuning);
  // Not awaited: searches need no lock, and its holder may take a while to finish.
  if (options.role === 'resident') void runtime.stayConnected();
  return {
    api: buildApi(runtime, {}),
    apiFor: (audience) => buildApi(runtime, audience),
    onStatus(listener) {
      runtime.listeners.add(listener);
      return () => runtime.listeners.delete(listener);
    },
    text: (location, only) => runtime.read(({ searcher }) => searcher.text(location, { only })),
    original: (location, only) => runtime.original(location, only),
    reader: () => runtime.read(({ reader }) => reader),
    addTexts: async (texts) => (await runtime.link()).addTexts(texts),
    setOnBattery: (onBattery) => runtime.setOnBattery(onBattery),
    close: () => runtime.close(),
  };
}
