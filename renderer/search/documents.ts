// What can be done with a document or a search, wherever it is listed.

import { filterText } from '../../core/api/filters.ts';
import { query, searchFor } from '../app/navigation.ts';
import { connection, desktop, isLauncher } from '../connection/connection.ts';
import { history, refreshHistory } from '../connection/state.ts';
import { announce } from '../ui/toast.ts';

async function noteUse(location: string, foundBy: string): Promise<void> {
  if (isLauncher) await desktop?.hideLauncher();
  await connection.call('noteOpened', { query: foundBy.trim(), location });
  await refreshHistory();
}

export async function openDocument(location: string, foundBy = ''): Promise<void> {
  if ((await connection.open(location)) === 'revealed') announce('Shown in its folder, since opening would run it');
  await noteUse(location, foundBy);
}

export async function revealDocument(location: string): Promise<void> {
  await desktop?.reveal(location);
  await noteUse(location, query.get());
}

export async function copyLocation(location: string): Promise<void> {
  await connection.copy(location);
  announce('Location copied');
}

export function findSimilar(location: string): void {
  searchFor(`${filterText('similar', location)} `);
}

export function isFavourite(location: string | undefined): boolean {
  return history.get()?.favourites.some((favourite) => favourite.location === location) ?? false;
}

export async function toggleFavourite(location: string): Promise<void> {
  const favourite = !isFavourite(location);
  await connection.call('setFavourite', { location, favourite });
  await refreshHistory();
  announce(favourite ? 'Added to favourites' : 'Removed from favourites');
}

export function isSaved(search: string): boolean {
  return history.get()?.saved.includes(search.trim()) ?? false;
}

export async function toggleSaved(search: string): Promise<void> {
  const saved = !isSaved(search);
  await connection.call('setSaved', { query: search.trim(), saved });
  await refreshHistory();
  announce(saved ? 'Search saved' : 'Search no longer saved');
}

export async function clearHistory(): Promise<void> {
  await connection.call('clearHistory', undefined);
  await refreshHistory();
  announce('History cleared');
}
