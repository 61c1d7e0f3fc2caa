import { Bookmark, Clock, Hourglass, type LucideIcon, Star, TextSearch } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type History, isBusy } from '../../core/api/status.ts';
import { focusBox, perform, searchFor } from '../app/navigation.ts';
import { history, rootOf, status } from '../connection/state.ts';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/Empty.tsx';
import { counted } from '../ui/format.ts';
import { usePart, useStore } from '../ui/store.ts';
import { Trail } from '../ui/Trail.tsx';
import { attempt } from '../ui/toast.ts';
import { type Action, KEYS, movingKeys, useKeys } from './actions.ts';
import { clearHistory, openDocument, toggleFavourite, toggleSaved } from './documents.ts';
import { Footer, HELP } from './Footer.tsx';
import { keepsFocus, Option } from './Option.tsx';

const RECENT_SHOWN = 8;
const EXAMPLES = ['type:pdf', 'modified:7d sort:date', 'size:>10mb sort:size'];

interface Entry {
  group: string;
  icon: LucideIcon;
  text: string;
  location?: string;
  /** What Enter does, then how to be rid of it. */
  actions: [Action, Action];
}

function entriesOf({ recent, saved, favourites }: History): Entry[] {
  const search = (text: string): Action => ({ label: 'Search again', keys: KEYS.open, run: () => searchFor(text) });
  const remove = (run: () => unknown): Action => ({ label: 'Remove', keys: KEYS.forget, run });
  const unsaved = recent.filter((text) => text && !saved.includes(text)).slice(0, RECENT_SHOWN);
  return [
    ...unsaved.map(
      (text): Entry => ({
        group: 'Recent searches',
        icon: Clock,
        text,
        actions: [search(text), { label: 'Clear history', run: () => clearHistory().then(focusBox) }],
      }),
    ),
    ...saved.map(
      (text): Entry => ({
        group: 'Saved searches',
        icon: Bookmark,
        text,
        actions: [search(text), remove(() => toggleSaved(text))],
      }),
    ),
    ...favourites.map(
      ({ location, title }): Entry => ({
        group: 'Favourites',
        icon: Star,
        text: title,
        location,
        actions: [
          { label: 'Open', keys: KEYS.open, run: () => openDocument(location) },
          remove(() => toggleFavourite(location)),
        ],
      }),
    ),
  ];
}

function Invitation(): ReactNode {
  const now = useStore(status);
  if (!now) return null;
  if (now.sources.length === 0) {
    return (
      <Empty icon={TextSearch} title="Nothing to search yet">
        <Button look="primary" onClick={() => perform({ name: 'show', view: 'search' })}>
          Add a folder or website
        </Button>
      </Empty>
    );
  }
  const busy = now.sources.some(isBusy);
  return (
    <Empty icon={busy ? Hourglass : TextSearch} title={busy ? 'You can search while Dowser reads' : 'Type to search'}>
      <p>Use any words that you remember, from a document’s name or from inside it. Filters work alone, too:</p>
      <div className="button-row">
        {EXAMPLES.map((example) => (
          <Button key={example} onClick={() => searchFor(`${example} `)}>
            <code>{example}</code>
          </Button>
        ))}
      </div>
    </Empty>
  );
}

interface Props {
  /** False from the first letter on: it stays in sight until the results come, but the keys are theirs. */
  hasKeys: boolean;
  onSelect(row: number | undefined): void;
}

/** What an empty box shows. */
export function Start({ hasKeys, onSelect }: Props): ReactNode {
  const latest = useStore(history);
  // What arrives after the first letter would only flash by.
  const [kept, setKept] = useState(hasKeys ? latest : undefined);
  if (hasKeys && kept !== latest) setKept(latest);
  const documents = usePart(status, (now) => now?.documents);
  const entries = kept ? entriesOf(kept) : [];
  const [wanted, select] = useState(0);
  const selected = entries.length > 0 ? Math.max(0, Math.min(wanted, entries.length - 1)) : undefined;
  const actions = selected === undefined ? [] : entries[selected].actions;
  useKeys(hasKeys ? [...actions, ...movingKeys(() => selected ?? 0, select)] : []);
  useEffect(() => onSelect(selected), [onSelect, selected]);

  return (
    <>
      <div className="search-body">
        {kept && entries.length === 0 && <Invitation />}
        {entries.length > 0 && (
          <div
            id="results"
            className="start"
            role="listbox"
            aria-label="History and favourites"
            tabIndex={-1}
            {...keepsFocus}
          >
            {entries.map(({ group, icon: Icon, text, location, actions: [open] }, row) => (
              <Option
                key={group + (location ?? text)}
                list="results"
                row={row}
                selected={row === selected}
                className="start-entry"
                data-heading={entries[row - 1]?.group === group ? undefined : group}
                onPointerMove={() => select(row)}
                onClick={attempt(open.run)}
              >
                <Icon />
                <bdi className="clip">{text}</bdi>
                {location && <Trail location={location} root={rootOf(location)} title={text} />}
              </Option>
            ))}
          </div>
        )}
      </div>
      <Footer hints={[...actions, { ...HELP, keys: '?' }]}>
        {documents !== undefined && counted(documents, 'document')}
      </Footer>
    </>
  );
}
