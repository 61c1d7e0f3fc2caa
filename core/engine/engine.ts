import type { Engine, EngineOptions } from './types.ts';

export type { Audience, Engine, EngineOptions, Role } from './types.ts';

export async function openEngine(options: EngineOptions): Promise<Engine> {
  throw new Error(`The engine cannot run as a ${options.role} without an index.`);
}
