import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { MAX_QUERY_LENGTH } from '../../core/api/search.ts';
import { boxFocus, query } from '../app/navigation.ts';
import { isLauncher } from '../connection/connection.ts';
import { status } from '../connection/state.ts';
import { KeyCaps } from '../ui/KeyCaps.tsx';
import { isComposing, isPressed, isUnclaimed } from '../ui/keys.ts';
import { useStore } from '../ui/store.ts';
import { type Completion, completeName, completeValue } from './completion.ts';
import { keepsFocus, Option, rowId } from './Option.tsx';

export function SearchBox({ activeRow, children }: { activeRow?: number; children: ReactNode }): ReactNode {
  const text = useStore(query);
  const focus = useStore(boxFocus);
  const input = useRef<HTMLInputElement>(null);
  // What the user last typed, so that a query from a menu or from history opens no completions.
  const [typed, setTyped] = useState<string>();
  const [choice, setChoice] = useState(0);
  const values = typed === text ? completeValue(text, status.get()?.sources ?? []) : [];
  const name = typed === text ? completeName(text) : undefined;

  useEffect(() => {
    const box = input.current;
    box?.focus();
    box?.setSelectionRange(focus.selectText ? 0 : box.value.length, box.value.length);
  }, [focus]);

  // A correction or hint narrows the field, which must not hide the end of a long query while it is being typed.
  useEffect(() => {
    const box = input.current as HTMLInputElement;
    const observer = new ResizeObserver(() => {
      if (box.selectionStart === box.value.length) box.scrollLeft = box.scrollWidth;
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, []);

  // Typing reaches the box from anywhere on the screen.
  useEffect(() => {
    function onKey(event: globalThis.KeyboardEvent): void {
      const isLetter = /^[\p{L}\p{N}]$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
      if (isLetter && isUnclaimed(event) && !(event.target as Element).matches('input')) input.current?.focus();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  function type(next: string): void {
    query.set(next);
    setTyped(next);
    setChoice(0);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent)) return;
    const pressed = (keys: string): boolean => isPressed(keys, event.nativeEvent);
    const chosen: Completion | undefined = values[choice];
    if (chosen && (pressed('Tab') || pressed('Enter'))) type(chosen.query);
    else if (chosen && pressed('ArrowDown')) setChoice((choice + 1) % values.length);
    else if (chosen && pressed('ArrowUp')) setChoice((choice + values.length - 1) % values.length);
    else if (chosen && pressed('Escape')) setTyped(undefined);
    else if (name && pressed('Tab')) type(name.query);
    else if (text && !isLauncher && pressed('Escape')) query.set('');
    else return;
    event.preventDefault();
  }

  const row = activeRow === undefined ? undefined : rowId('results', activeRow);
  const active = values.length > 0 ? rowId('completions', choice) : row;
  return (
    <search className="search-box">
      <Search />
      <input
        ref={input}
        id="query"
        type="search"
        role="combobox"
        aria-label="Search"
        aria-autocomplete="list"
        aria-expanded={active !== undefined}
        aria-controls={values.length > 0 ? 'completions' : 'results'}
        aria-activedescendant={active}
        placeholder="Search your files and sites"
        autoComplete="off"
        spellCheck={false}
        maxLength={MAX_QUERY_LENGTH}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => setTyped(undefined)}
      />
      {children}
      {name && (
        <span className="name-hint">
          <KeyCaps keys="Tab" /> <code>{name.label}</code> {name.note}
        </span>
      )}
      {values.length > 0 && (
        <div id="completions" className="popover completions" role="listbox" aria-label="Filter values" {...keepsFocus}>
          {values.map((value, index) => (
            <Option
              key={value.query}
              list="completions"
              row={index}
              selected={index === choice}
              className="menu-item"
              onClick={() => type(value.query)}
            >
              <span className="clip">{value.label}</span>
            </Option>
          ))}
        </div>
      )}
    </search>
  );
}
