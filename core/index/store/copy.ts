import type { Database, Key } from 'lmdb';
import { Store } from './store.ts';

/** LMDB holds a transaction's pages in memory, so a copy commits this many values at a time. */
const BATCH = 4096;

function copyValues<K extends Key>(from: Database<unknown, K>, to: Database<unknown, K>, target: Store): void {
  const entries = from.getRange()[Symbol.iterator]();
  for (let done = false; !done; ) {
    target.transact(() => {
      for (let i = 0; i < BATCH && !done; i++) {
        const next = entries.next();
        if (next.done) done = true;
        else to.putSync(next.value.key, next.value.value, { append: true });
      }
    });
  }
}

/** Copies value by value: LMDB's own compacting copy takes whole pages, with the remains of deleted rows in them. */
export function copyStore(source: Store, path: string): Store {
  const target = new Store(path);
  try {
    copyValues(source.pageDb, target.pageDb, target);
    copyValues(source.rowDb, target.rowDb, target);
    return target;
  } catch (error) {
    void target.close();
    throw error;
  }
}
