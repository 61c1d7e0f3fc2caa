// Key combinations are written like `Mod+Shift+C`, where Mod is Command on a Mac and Control elsewhere.
export const isMac = navigator.userAgent.includes('Mac');

const SYMBOLS: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
  ...(isMac ? { Mod: '⌘', Shift: '⇧', Alt: '⌥', Control: '⌃', Backspace: '⌫' } : { Mod: 'Ctrl', Control: 'Ctrl' }),
};

export function keyLabels(keys: string): string[] {
  return keys.split('+').map((key) => SYMBOLS[key] ?? key);
}

/** Safari ends a composition just before the key that ended it, and tells only by this code. */
const COMPOSING_KEY_CODE = 229;

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
}

/** The key's name; on a layout without Latin letters, the letter that is printed beside its own. */
export function keyOf(event: KeyboardEvent): string {
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^Key|^Digit/, '');
  return key.length === 1 ? key.toUpperCase() : key;
}

export function isPressed(keys: string, event: KeyboardEvent): boolean {
  const parts = keys.split('+');
  return (
    parts.at(-1) === keyOf(event) &&
    parts.includes('Mod') === (isMac ? event.metaKey : event.ctrlKey) &&
    parts.includes('Shift') === event.shiftKey &&
    parts.includes('Alt') === event.altKey
  );
}

/** False for a key that a control has used, or that belongs to an input method, a dialog or a menu. */
export function isUnclaimed(event: KeyboardEvent): boolean {
  return !event.defaultPrevented && !isComposing(event) && !(event.target as Element).closest('.backdrop, .popover');
}
