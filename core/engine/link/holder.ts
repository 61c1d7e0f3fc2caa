import type { Manager } from '../indexer/manager.ts';
import type { LiveStatus } from '../indexer/source-state.ts';
import type { Texts } from '../indexer/texts.ts';

const MANAGER_METHODS = [
  'addSource',
  'editSource',
  'removeSource',
  'update',
  'resume',
  'settled',
  'setPaused',
  'cancelCrawl',
  'compact',
  'rebuild',
  'changeSettings',
  'setOnBattery',
  'live',
] as const satisfies (keyof Manager)[];
export type ManagerMethod = (typeof MANAGER_METHODS)[number];

/** A way to the indexer: in this thread, in another, or in another process. */
export interface Holder {
  /** Rejects with Disconnected if the indexer goes away first. */
  call(name: ManagerMethod, input?: unknown): Promise<unknown>;
  addTexts?(texts: Texts): Promise<void>;
  close(): Promise<void>;
}

export interface HolderListener {
  live(status: LiveStatus): void;
  /** The indexer has gone, and was not asked to. */
  gone(): void;
}

export function callManager(manager: Manager, name: string, input: unknown): Promise<unknown> {
  const method = MANAGER_METHODS.find((known) => known === name);
  if (!method) return Promise.reject(new Error(`The indexer has no method ${name}.`));
  return manager[method](input as never);
}
