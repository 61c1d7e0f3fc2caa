import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import type { ShortcutState } from '../../core/api/shell.ts';
import { desktop } from '../connection/connection.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { KeyCaps } from '../ui/KeyCaps.tsx';
import { isMac, keyOf } from '../ui/keys.ts';
import { report } from '../ui/toast.ts';
import { Row } from './Row.tsx';

const STATES: Record<ShortcutState['state'], string> = {
  active: 'Opens a small search window over any app.',
  off: 'Off. The command “dowser open” opens the launcher too.',
  taken:
    'This shortcut is taken, or your desktop allows none. Choose another, or bind “dowser open” in the system’s keyboard settings.',
  invalid: 'Those keys cannot be a shortcut. Choose others.',
};

const KEY_NAMES: Record<string, string> = { ' ': 'Space', '+': 'Plus' };

/** As Electron writes it. Undefined until a key is held with Control, Alt or Command, or is a function key. */
function acceleratorOf(event: globalThis.KeyboardEvent): string | undefined {
  if (/^(Control|Shift|Alt|AltGraph|Meta)$/.test(event.key)) return;
  const key = KEY_NAMES[event.key] ?? keyOf(event).replace('Arrow', '');
  if (!(event.ctrlKey || event.altKey || event.metaKey || /^F\d+$/.test(key))) return;
  const held = {
    Control: event.ctrlKey,
    Alt: event.altKey,
    Shift: event.shiftKey,
    [isMac ? 'Command' : 'Super']: event.metaKey,
  };
  return [...Object.keys(held).filter((name) => held[name]), key].join('+');
}

export function Shortcut({
  accelerator,
  onChange,
}: {
  accelerator: string;
  onChange(accelerator: string): void;
}): ReactNode {
  const [recording, setRecording] = useState(false);
  const [state, setState] = useState<ShortcutState['state']>('active');
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new accelerator has a new state.
  useEffect(() => {
    desktop?.shortcutState().then((now) => setState(now.state), report);
  }, [accelerator]);

  function record(event: KeyboardEvent): void {
    const pressed = acceleratorOf(event.nativeEvent);
    if (!recording || (event.key === 'Tab' && !pressed)) return;
    event.preventDefault();
    if (pressed) onChange(pressed);
    if (pressed || event.key === 'Escape') setRecording(false);
  }

  const hint = (
    <span role="status" data-warning={(!recording && (state === 'taken' || state === 'invalid')) || undefined}>
      {recording ? 'Press the new keys together, or Esc to keep the old ones.' : STATES[state]}
    </span>
  );
  const keys = accelerator ? (
    <KeyCaps keys={accelerator.replace(/CommandOrControl|CmdOrCtrl|Command/, 'Mod')} />
  ) : (
    'Set…'
  );
  return (
    <Row label="Launcher shortcut" hint={hint}>
      <Button
        aria-pressed={recording}
        onClick={() => setRecording(true)}
        onKeyDown={record}
        onBlur={() => setRecording(false)}
      >
        <span className="unseen">Change the shortcut:</span> {recording ? 'Press keys…' : keys}
      </Button>
      {accelerator && <IconButton icon={X} label="Turn the shortcut off" onClick={() => onChange('')} />}
    </Row>
  );
}
