import type { LucideIcon } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { isPressed, isUnclaimed } from '../ui/keys.ts';
import { attempt } from '../ui/toast.ts';

/** The keys of the search screen, for its handlers, menus, footer and help alike. */
export const KEYS = {
  open: 'Enter',
  reveal: 'Mod+Enter',
  copy: 'Mod+Shift+C',
  similar: 'Mod+L',
  favourite: 'Mod+D',
  save: 'Mod+S',
  menu: 'Mod+K',
  preview: 'Mod+P',
  nextHit: 'Mod+G',
  previousHit: 'Mod+Shift+G',
  literal: 'Alt+Enter',
  forget: 'Shift+Delete',
  first: 'Mod+ArrowUp',
  last: 'Mod+ArrowDown',
} as const;

interface Binding {
  keys?: string;
  run(): unknown;
}

/** Something the user can do, by its keys or from a menu. */
export interface Action extends Binding {
  label: string;
  icon?: LucideIcon;
}

const ROWS_IN_A_STRIDE = 6;

export function movingKeys(selected: () => number, select: (row: number) => void): Binding[] {
  const steps = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: ROWS_IN_A_STRIDE,
    PageUp: -ROWS_IN_A_STRIDE,
    [KEYS.last]: Infinity,
    [KEYS.first]: -Infinity,
  };
  return Object.entries(steps).map(([keys, step]) => ({ keys, run: () => select(selected() + step) }));
}

/** Keys that mean something to other controls count only in the search box, or when no control has the focus. */
function reaches(keys: string, target: EventTarget | null): boolean {
  return keys.startsWith('Mod+') || (target as Element).matches('#query, body');
}

export function useKeys(bindings: Binding[]): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const binding = bindings.find(({ keys }) => keys && isPressed(keys, event) && reaches(keys, event.target));
    if (!binding || !isUnclaimed(event)) return;
    event.preventDefault();
    attempt(binding.run)();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
