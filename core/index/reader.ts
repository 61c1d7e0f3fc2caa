import { dropMirrors } from './segment/mirror.ts';
import { Snapshot } from './snapshot.ts';
import { fileBytes, readPointer, storePath } from './store/pointer.ts';
import { Store, SUPERSEDED } from './store/store.ts';
import type { Item, Tables } from './types.ts';

export type { Snapshot } from './snapshot.ts';

const STALE = -1;

/** Reads the index from any thread or process, following commits and compactions. */
export class IndexReader implements Tables {
  private store?: Store;
  private current = new Snapshot();
  private currentStore?: Store;
  /** Of the store, when it was last looked at. */
  private revision = SUPERSEDED;
  private commitsSeen = STALE;
  /** How many `hold` calls still use each file. */
  private readonly holds = new Map<Store, number>();

  private constructor(
    private readonly folder: string,
    private readonly readOnly: boolean,
  ) {}

  /**
   * A missing store reads as empty. `readOnly` opens without waiting for the writer's transaction, but then no
   * thread of this process can open the writer afterwards.
   */
  static open(folder: string, { readOnly = false } = {}): IndexReader {
    const reader = new IndexReader(folder, readOnly);
    try {
      reader.snapshot();
    } catch (error) {
      void reader.close();
      throw error;
    }
    return reader;
  }

  get bytesOnDisk(): number {
    const store = this.newest();
    return store ? fileBytes(store.path) : 0;
  }

  /** The newest committed state. It lasts until the next `await`, or the next call of this reader. */
  snapshot(): Snapshot {
    const store = this.newest();
    if (store !== this.currentStore || (store && this.revision !== this.current.revision)) {
      this.current = new Snapshot(store, this.current);
      this.currentStore = store;
    }
    return this.current;
  }

  /** Lends a snapshot that lasts across `await`, for streaming. */
  async hold<Result>(work: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    const store = this.newest();
    if (!store) return work(new Snapshot());
    const pinned = store.pin();
    this.holds.set(store, (this.holds.get(store) ?? 0) + 1);
    try {
      return await work(new Snapshot(store, undefined, pinned));
    } finally {
      pinned.transaction.done();
      this.holds.set(store, (this.holds.get(store) as number) - 1);
      if (store !== this.store) await this.release(store);
    }
  }

  row<Value>(table: string, key: string): Value | undefined {
    return this.newest()?.row(table, key);
  }

  rows<Value>(table: string, prefix?: string): Iterable<{ key: string; value: Value }> {
    return this.newest()?.rows(table, prefix) ?? [];
  }

  item(location: string): Item | undefined {
    return this.newest()?.item(location);
  }

  items(prefix?: string): Iterable<Item> {
    return this.newest()?.items(prefix) ?? [];
  }

  async close(): Promise<void> {
    const { store } = this;
    this.store = undefined;
    if (store) await this.release(store);
  }

  private async release(store: Store): Promise<void> {
    if (this.holds.get(store)) return;
    this.holds.delete(store);
    dropMirrors();
    await store.close();
  }

  private newest(): Store | undefined {
    // News of another thread's or process's commit comes with an event, so one look serves until the next tick.
    if (this.store && this.commitsSeen === Store.commitsInThread) return this.store;
    if (this.commitsSeen === STALE) {
      process.nextTick(() => {
        this.commitsSeen = STALE;
      });
    }
    this.commitsSeen = Store.commitsInThread;
    this.store?.refresh();
    this.revision = this.store?.revision() ?? SUPERSEDED;
    if (this.revision !== SUPERSEDED) return this.store;
    const pointer = readPointer(this.folder);
    const path = pointer && storePath(this.folder, pointer.generation);
    if (path === this.store?.path) return this.store;
    void this.close();
    try {
      this.store = path ? new Store(path, this.readOnly) : undefined;
      this.revision = this.store?.revision() ?? SUPERSEDED;
    } catch (error) {
      // A compaction may have deleted the file between reading the pointer and opening it.
      if (readPointer(this.folder)?.generation === pointer?.generation) throw error;
      void this.close();
      return this.newest();
    }
    return this.store;
  }
}
