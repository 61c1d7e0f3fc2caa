import './sources.css';
import { Bookmark, Braces, File, Folder, Globe, Library, Pause, Play, Plus } from 'lucide-react';
import { type ReactNode, useContext, useEffect, useEffectEvent } from 'react';
import { ListBox, ListBoxItem, ListStateContext } from 'react-aria-components';
import type { DocumentType } from '../../core/api/documents.ts';
import type { SourceKind } from '../../core/api/sources.ts';
import type { SourceStatus } from '../../core/api/status.ts';
import { dialog, perform } from '../app/navigation.ts';
import { connection, desktop } from '../connection/connection.ts';
import { mayManage, status } from '../connection/state.ts';
import { Waiting } from '../connection/Waiting.tsx';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/Empty.tsx';
import { counted } from '../ui/format.ts';
import { nameOf } from '../ui/locations.ts';
import { useStore } from '../ui/store.ts';
import { TypeIcon } from '../ui/TypeIcon.tsx';
import { attempt } from '../ui/toast.ts';
import { Menu, MenuButton } from '../widgets/Menu.tsx';
import { addPaths, shownSource } from './add.ts';
import { SourceDetail } from './SourceDetail.tsx';
import { STATE_LABELS } from './state.ts';

const KIND_ICONS: Record<SourceKind, DocumentType> = {
  folder: 'folder',
  file: 'other',
  records: 'record',
  site: 'web',
};

const WAYS_TO_ADD = [
  { label: 'Folder…', icon: Folder, run: () => perform({ name: 'add-folder' }) },
  { label: 'Website…', icon: Globe, run: () => dialog.set('add-site') },
  {
    label: 'Single files…',
    icon: File,
    run: async () => (desktop ? addPaths(await desktop.pickFiles('any')) : dialog.set('add-path')),
  },
  { label: 'Bookmarks or a list of links…', icon: Bookmark, run: () => dialog.set('add-links') },
  { label: 'JSON Lines records…', icon: Braces, run: () => dialog.set('add-records') },
];

/**
 * The list remembers which row had the focus, and moves that mark only for its own keys and clicks. Adding or removing
 * a source selects a row from outside, and Tab and the arrows must start from that one too.
 */
function TabStop({ id }: { id: number }): ReactNode {
  const list = useContext(ListStateContext);
  const claim = useEffectEvent((key: number) => list?.selectionManager.setFocusedKey(key));
  useEffect(() => claim(id), [id]);
  return null;
}

function SourceList({ sources, shown }: { sources: SourceStatus[]; shown: number }): ReactNode {
  return (
    <ListBox
      className="source-list"
      aria-label="Sources"
      autoFocus
      selectionMode="single"
      selectionBehavior="replace"
      disallowEmptySelection
      selectedKeys={[shown]}
      onSelectionChange={([id]) => shownSource.set(Number(id))}
    >
      {sources.map(({ id, kind, location, state, documents }) => (
        <ListBoxItem key={id} id={id} textValue={nameOf(location)} className="source">
          {id === shown && <TabStop id={id} />}
          <TypeIcon type={KIND_ICONS[kind]} />
          <span className="two-lines">
            <span className="source-name clip">{nameOf(location)}</span>
            <span className="note clip">
              {state !== 'idle' && <span data-state={state}>{STATE_LABELS[state]} · </span>}
              {counted(documents, kind === 'site' ? 'page' : 'document')}
            </span>
          </span>
        </ListBoxItem>
      ))}
    </ListBox>
  );
}

export function Sources(): ReactNode {
  const now = useStore(status);
  const wanted = useStore(shownSource);
  const manages = useStore(mayManage);
  const shown = now?.sources.find(({ id }) => id === wanted) ?? now?.sources[0];

  return (
    <div className="screen">
      <header className="screen-title">
        <h1>Sources</h1>
        {manages && now && shown && (
          <Button
            icon={now.paused ? Play : Pause}
            onClick={attempt(() => connection.call('setPaused', { paused: !now.paused }))}
          >
            {now.paused ? 'Resume all' : 'Pause all'}
          </Button>
        )}
        {manages && (
          <MenuButton look="primary" label="Add" icon={Plus}>
            <Menu label="Add" choices={WAYS_TO_ADD} />
          </MenuButton>
        )}
      </header>
      {!now && <Waiting />}
      {now && shown && (
        <div className="sources">
          <SourceList sources={now.sources} shown={shown.id} />
          <SourceDetail key={shown.id} source={shown} />
        </div>
      )}
      {now && !shown && (
        <Empty icon={Library} title="No sources yet">
          <p>Dowser reads only the folders and websites that you add. It never changes them.</p>
          {manages && (
            <div className="button-row">
              {WAYS_TO_ADD.slice(0, 2).map(({ label, icon, run }) => (
                <Button key={label} icon={icon} onClick={attempt(run)}>
                  {label}
                </Button>
              ))}
            </div>
          )}
        </Empty>
      )}
    </div>
  );
}
