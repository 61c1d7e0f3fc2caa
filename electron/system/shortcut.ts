import { globalShortcut } from 'electron';
import type { ShortcutState } from '../../core/api/shell.ts';

/** A plain or shifted key would be taken from every other program's typing. */
const SPARE_KEYS = /(^|\+)(Command|Cmd|Control|Ctrl|CommandOrControl|CmdOrCtrl|Alt|Option|Super|Meta)\+.|(^|\+)F\d+$/i;

/** Replaces the app's one global shortcut. */
export function setShortcut(accelerator: string, pressed: () => void): ShortcutState {
  globalShortcut.unregisterAll();
  if (!accelerator) return { accelerator, state: 'off' };
  if (!SPARE_KEYS.test(accelerator)) return { accelerator, state: 'invalid' };
  try {
    return { accelerator, state: globalShortcut.register(accelerator, pressed) ? 'active' : 'taken' };
  } catch {
    return { accelerator, state: 'invalid' };
  }
}
