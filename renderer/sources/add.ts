import type { AddSourceRequest } from '../../core/api/requests.ts';
import { connection, desktop } from '../connection/connection.ts';
import { nameOf } from '../ui/locations.ts';
import { createStore } from '../ui/store.ts';
import { announce } from '../ui/toast.ts';

/** The source that the Sources screen shows: the one last chosen there, or last added. */
export const shownSource = createStore<number | undefined>(undefined);

export async function addSource(request: AddSourceRequest): Promise<void> {
  const { id, location } = await connection.call('addSource', request);
  shownSource.set(id);
  announce(`Added ${nameOf(location)}`);
}

/** Adds all that can be added, then fails with what went wrong for the others. */
export async function addPaths(paths: string[]): Promise<void> {
  const outcomes = await Promise.allSettled(paths.map((target) => addSource({ target })));
  const failures = outcomes.filter((outcome) => outcome.status === 'rejected');
  if (failures.length > 0) throw new Error(failures.map(({ reason }) => reason.message).join(' '));
}

export async function pickFolders(): Promise<void> {
  await addPaths((await desktop?.pickFolders()) ?? []);
}
