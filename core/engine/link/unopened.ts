import type { Data } from '../data/data.ts';
import { checkDataFolder } from '../data/folder.ts';
import { mayRebuildUnasked, setAside } from '../indexer/store-folder.ts';
import { type Tuning, tuned } from '../tuning.ts';
import { tryLock } from './lock.ts';

/** For a store that kills whoever opens it. One that another process is writing is not that. */
export function setAsideUnopened(data: Data, tuning?: Partial<Tuning>): void {
  checkDataFolder(data.folder);
  const unlock = mayRebuildUnasked(data) && tryLock(data.folder);
  if (!unlock) return;
  try {
    setAside(data, true, tuned(tuning).reserveBytes);
  } finally {
    unlock();
  }
}
