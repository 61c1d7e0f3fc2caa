// What the window knows about the engine, kept current from the moment it loads.
import type { EngineState } from '../../core/api/shell.ts';
import type { History, SourceStatus, Status } from '../../core/api/status.ts';
import { noteRates } from '../sources/rates.ts';
import { createStore, usePart } from '../ui/store.ts';
import { messageOf } from '../ui/toast.ts';
import { connection } from './connection.ts';

export const engine = createStore<EngineState>({ state: 'running' });
export const status = createStore<Status | undefined>(undefined);
export const history = createStore<History | undefined>(undefined);
export const mayManage = createStore(false);

/** Counts up when answers may have changed, at most once a second, so that indexing leaves room for typing. */
export const edition = createStore(0);
const EDITION_MS = 1000;
let resting = false;
let changedMeanwhile = false;

function newEdition(): void {
  changedMeanwhile = resting;
  if (resting) return;
  resting = true;
  edition.set(edition.get() + 1);
  setTimeout(() => {
    resting = false;
    if (changedMeanwhile) newEdition();
  }, EDITION_MS);
}

function takeStatus(next: Status): void {
  const before = status.get();
  noteRates(next);
  status.set(next);
  if (before && before.revision !== next.revision) newEdition();
}

export async function refreshHistory(): Promise<void> {
  history.set(await connection.call('history', undefined));
}

async function catchUp(): Promise<void> {
  try {
    await Promise.all([
      connection.call('status', undefined).then(takeStatus),
      connection.mayManage().then(mayManage.set),
      refreshHistory(),
    ]);
  } catch (error) {
    if (engine.get().state === 'running') engine.set({ state: 'failed', message: messageOf(error) });
  }
}

export function followEngine(): void {
  connection.onStatus(takeStatus);
  connection.onEngine((next) => {
    const cameBack = next.state === 'running' && engine.get().state !== 'running';
    engine.set(next);
    if (cameBack) catchUp().then(newEdition);
  });
  // The launcher and the main window share one history. A failure here shows as the engine's state.
  addEventListener('focus', () => refreshHistory().catch(() => {}));
  catchUp();
}

/** One fact about a source; undefined once the source is gone. */
export function useSource<Key extends 'location' | 'state'>(id: number, key: Key): SourceStatus[Key] | undefined {
  return usePart(status, (now) => now?.sources.find((source) => source.id === id)?.[key]);
}

/** The location of the source that holds a document, where only the document's is known. */
export function rootOf(location: string): string | undefined {
  return status.get()?.sources.find((source) => location.startsWith(source.location))?.location;
}

export function useEngineDown(): boolean {
  return usePart(engine, ({ state }) => state !== 'running');
}
