import { useEffect } from 'react';
import type { Command, View } from '../../core/api/shell.ts';
import { desktop, isLauncher } from '../connection/connection.ts';
import { isPressed, isUnclaimed } from '../ui/keys.ts';
import { perform, view } from './navigation.ts';

export const VIEW_KEYS: Record<View, string> = { search: 'Mod+1', sources: 'Mod+2', index: 'Mod+3', settings: 'Mod+,' };

function commandFor(event: KeyboardEvent): Command | undefined {
  const field = (event.target as Element).closest<HTMLInputElement>('input:not([type=checkbox]), textarea');
  // A question mark is text in every field but an empty search box.
  if (event.key === '?' && (!field || (field.id === 'query' && !field.value))) return { name: 'help' };
  if ((event.key === '/' && !field) || (event.key === 'Escape' && !field?.value)) return { name: 'search' };
  const wanted = (Object.keys(VIEW_KEYS) as View[]).find((name) => desktop && isPressed(VIEW_KEYS[name], event));
  if (wanted === 'search' && view.get() === wanted) return { name: 'search' };
  return wanted && { name: 'show', view: wanted };
}

/** The keys that work on every screen. */
export function useWindowKeys(): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (!isUnclaimed(event)) return;
      const hides = isLauncher && event.key === 'Escape';
      const command = commandFor(event);
      if (hides) desktop?.hideLauncher();
      else if (command) perform(command);
      else return;
      event.preventDefault();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
