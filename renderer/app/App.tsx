import './app.css';
import { Activity, type ComponentType, type ReactNode } from 'react';
import { status } from '../connection/state.ts';
import { Search } from '../search/Search.tsx';
import { Boundary } from '../ui/Boundary.tsx';
import { deferred } from '../ui/deferred.tsx';
import { usePart, useStore } from '../ui/store.ts';
import { DropTarget } from './DropTarget.tsx';
import { Notices } from './Notices.tsx';
import { type DialogName, dialog, view } from './navigation.ts';
import { Rail } from './Rail.tsx';
import { Toast } from './Toast.tsx';
import { useWindowKeys } from './useWindowKeys.ts';

const Welcome = deferred(async () => (await import('../welcome/Welcome.tsx')).Welcome);
const Sources = deferred(async () => (await import('../sources/Sources.tsx')).Sources);
const Contents = deferred(async () => (await import('../contents/Contents.tsx')).Contents);
const Settings = deferred(async () => (await import('../settings/Settings.tsx')).Settings);

const DIALOGS: Record<DialogName, ComponentType<{ onClose(): void }>> = {
  help: deferred(async () => (await import('../help/Help.tsx')).Help),
  access: deferred(async () => (await import('../help/AccessHelp.tsx')).AccessHelp),
  'add-site': deferred(async () => (await import('../sources/AddDialogs.tsx')).AddSite),
  'add-path': deferred(async () => (await import('../sources/AddDialogs.tsx')).AddPath),
  'add-links': deferred(async () => (await import('../sources/AddDialogs.tsx')).AddLinks),
  'add-records': deferred(async () => (await import('../sources/AddDialogs.tsx')).AddRecords),
};

export function App(): ReactNode {
  const shown = useStore(view);
  const dialogName = useStore(dialog);
  const Dialog = dialogName && DIALOGS[dialogName];
  const isNew = usePart(status, (now) => now?.sources.length === 0);
  useWindowKeys();

  return (
    <div className="app">
      <Rail />
      <main>
        <Notices />
        {/* Kept while hidden, so that coming back finds the same results and selection. */}
        <Activity mode={shown === 'search' && !isNew ? 'visible' : 'hidden'}>
          <Search />
        </Activity>
        <Boundary key={shown}>
          {shown === 'search' && isNew && <Welcome />}
          {shown === 'sources' && <Sources />}
          {shown === 'index' && <Contents />}
          {shown === 'settings' && <Settings />}
        </Boundary>
        <Toast />
      </main>
      {Dialog && <Dialog onClose={() => dialog.set(undefined)} />}
      <DropTarget />
    </div>
  );
}
