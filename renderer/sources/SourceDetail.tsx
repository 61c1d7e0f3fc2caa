import { Ellipsis, LogIn, LogOut, Pause, Pencil, Play, RefreshCw, Search, Square, Trash } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { filterText } from '../../core/api/filters.ts';
import { isWebLocation } from '../../core/api/locations.ts';
import { needsAttention, type SourceStatus } from '../../core/api/status.ts';
import { searchFor } from '../app/navigation.ts';
import { connection, desktop } from '../connection/connection.ts';
import { mayManage, status } from '../connection/state.ts';
import { AccessButton } from '../help/AccessButton.tsx';
import { Button } from '../ui/Button.tsx';
import { Figures } from '../ui/Figures.tsx';
import { capitalised, counted, formatBytes, formatNumber, formatWhen } from '../ui/format.ts';
import { nameOf } from '../ui/locations.ts';
import { Notice } from '../ui/Notice.tsx';
import { usePart, useStore } from '../ui/store.ts';
import { announce, attempt, report } from '../ui/toast.ts';
import { FormDialog } from '../widgets/Dialog.tsx';
import { Menu, MenuButton, type MenuChoice } from '../widgets/Menu.tsx';
import { Scroller } from '../widgets/Scroller.tsx';
import { Tabs } from '../widgets/Tabs.tsx';
import { EditSource } from './EditSource.tsx';
import { LinkMap } from './LinkMap.tsx';
import { LiveProgress } from './LiveProgress.tsx';
import { Problems } from './Problems.tsx';
import { Rules } from './Rules.tsx';
import { STATE_LABELS } from './state.ts';
import { WhyNot } from './WhyNot.tsx';

/** Signing in to a site, or out of it. Only the desktop can. */
function useSession({ id, location }: SourceStatus): MenuChoice | undefined {
  const [signedIn, setSignedIn] = useState(false);
  const shell = isWebLocation(location) ? desktop : undefined;
  useEffect(() => {
    shell?.signedIn().then((ids) => setSignedIn(ids.includes(id)), report);
  }, [shell, id]);
  return (
    shell && {
      label: signedIn ? 'Sign out' : 'Sign in…',
      icon: signedIn ? LogOut : LogIn,
      async run() {
        await (signedIn ? shell.signOut(id) : shell.signIn(id));
        setSignedIn((await shell.signedIn()).includes(id));
      },
    }
  );
}

function RemoveSource({ source, onClose }: { source: SourceStatus; onClose(): void }): ReactNode {
  async function remove(): Promise<void> {
    await connection.call('removeSource', { source: source.id });
    announce(`Removed ${nameOf(source.location)}`);
  }
  return (
    <FormDialog
      title={`Remove ${nameOf(source.location)}?`}
      verb="Remove"
      destructive
      onSubmit={remove}
      onClose={onClose}
    >
      <p>
        Dowser will erase what it has stored of {counted(source.documents, 'document')}.{' '}
        {source.kind === 'site'
          ? 'To search them again, it would have to crawl again.'
          : 'Your files stay as they are.'}
      </p>
    </FormDialog>
  );
}

export function SourceDetail({ source }: { source: SourceStatus }): ReactNode {
  const { id, kind, location, state, message, progress, problemCount, updated } = source;
  const manages = useStore(mayManage);
  const [open, setOpen] = useState<'edit' | 'remove'>();
  const session = useSession(source);
  const isSite = kind === 'site';
  const isPaused = state === 'paused';
  const allPaused = usePart(status, (now) => now?.paused);
  const togglePause = attempt(() => connection.call('setPaused', { source: id, paused: !isPaused }));
  const more = [
    session,
    isSite &&
      progress && { label: 'End this crawl', icon: Square, run: () => connection.call('cancelCrawl', { source: id }) },
    { label: 'Search in this source', icon: Search, run: () => searchFor(`${filterText('source', location)} `) },
    { label: 'Remove…', icon: Trash, run: () => setOpen('remove') },
  ];
  const remedies = manages && (
    <>
      <AccessButton reason={message} />
      {session && /sign.?in/i.test(message ?? '') && <Button onClick={attempt(session.run)}>{session.label}</Button>}
      {!isSite && state === 'offline' && <Button onClick={() => setOpen('edit')}>It has moved…</Button>}
    </>
  );

  const overview = (
    <Scroller label="Overview of the source" className="sections">
      <Figures
        look="tiles"
        values={{
          [isSite ? 'Pages' : 'Documents']: formatNumber(source.documents),
          'Size on disk': formatBytes(source.bytesOnDisk),
          'Last update': updated ? capitalised(formatWhen(updated)) : 'Not yet',
        }}
      />
      {progress && <LiveProgress source={source} progress={progress} />}
      {manages && <Rules source={source} />}
      {manages && <WhyNot source={source} />}
    </Scroller>
  );

  return (
    <section className="source-detail" aria-label={nameOf(location)}>
      <header>
        <div className="source-heading">
          <h2 className="clip">{nameOf(location)}</h2>
          <span className="badge" data-state={state} role="status">
            {STATE_LABELS[state]}
          </span>
        </div>
        <p className="note selectable">{location}</p>
        {manages && (
          <div className="button-row">
            {!allPaused && (
              <Button icon={isPaused ? Play : Pause} onClick={togglePause}>
                {isPaused ? 'Resume' : 'Pause'}
              </Button>
            )}
            <Button icon={RefreshCw} onClick={attempt(() => connection.call('update', { source: id }))}>
              Update
            </Button>
            <Button icon={Pencil} onClick={() => setOpen('edit')}>
              Edit
            </Button>
            <MenuButton label="More" icon={Ellipsis}>
              <Menu label="More" choices={more.filter((choice) => !!choice)} />
            </MenuButton>
          </div>
        )}
        {message && (
          <Notice tone={needsAttention(source) ? 'warning' : 'info'} actions={remedies}>
            {message}
          </Notice>
        )}
      </header>
      <Tabs
        label="Views of the source"
        panes={[
          { name: 'Overview', content: overview },
          {
            name: 'Problems',
            badge: problemCount > 0 ? formatNumber(problemCount) : undefined,
            content: <Problems source={source} />,
          },
          isSite && { name: 'Link map', content: <LinkMap source={source} /> },
        ]}
      />
      {open === 'edit' && <EditSource source={source} onClose={() => setOpen(undefined)} />}
      {open === 'remove' && <RemoveSource source={source} onClose={() => setOpen(undefined)} />}
    </section>
  );
}
