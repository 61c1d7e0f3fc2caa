import type { Api } from '../api/contract.ts';
import type { Status } from '../api/status.ts';
import type { BrowserServices } from '../crawl/host.ts';
import type { IndexReader } from '../index/reader.ts';
import type { Texts } from './indexer/texts.ts';
import type { Tuning } from './tuning.ts';

/**
 * A `reader` only looks. A `command` hands its changes to the holder of the writer's lock, or takes the lock and
 * indexes in this thread. A `resident` also watches and keeps schedules, and indexes on another thread.
 */
export type Role = 'reader' | 'command' | 'resident';

export interface EngineOptions {
  /** Default: `DOWSER_DATA`, else the platform's folder for application data. */
  data?: string;
  role: Role;
  browser?: BrowserServices;
  /** A resident leaves the processor to its host until this resolves, unless it is asked for a change. */
  indexAfter?: Promise<void>;
  /** Hears at once what the user should know although they did not ask, such as that the index is being rebuilt. */
  onNotice?(message: string): void;
  /** Earlier processes kept dying of memory faults, as garbage in LMDB's own pages makes them. */
  presumeDamaged?: boolean;
  tuning?: Partial<Tuning>;
}

export interface Audience {
  /** Ids of the only sources that may be seen. */
  only?: number[];
  /** Names a visitor, whose history is their own and is kept in memory. */
  visitor?: string;
}

export interface Engine {
  api: Api;
  apiFor(audience: Audience): Api;
  /** Calls the listener a few times a second while anything changes. Returns the function that stops it. */
  onStatus(listener: (status: Status) => void): () => void;
  /** The stored text of a document, and of its members if it is a container. */
  text(location: string, only?: number[]): Promise<{ location: string; text: string }[]>;
  /** The bytes of an indexed file, or of a member of one. */
  original(location: string, only?: number[]): Promise<{ name: string; bytes: Uint8Array }>;
  /** For reading the index in bulk. */
  reader(): Promise<IndexReader>;
  /** Indexes texts that the caller already has, and resolves when they are searchable. Only for a lock's holder. */
  addTexts(texts: Texts): Promise<void>;
  setOnBattery(onBattery: boolean): void;
  /** Returns promptly, even in the middle of indexing; what is unfinished is picked up next time. */
  close(): Promise<void>;
}
