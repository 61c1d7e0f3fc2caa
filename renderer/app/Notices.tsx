import type { ReactNode } from 'react';
import { desktop } from '../connection/connection.ts';
import { engine, status } from '../connection/state.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { usePart, useStore } from '../ui/store.ts';
import { attempt } from '../ui/toast.ts';

function EngineNotice(): ReactNode {
  const now = useStore(engine);
  if (now.state === 'running') return null;
  if (now.state === 'restarting') return <Notice tone="warning">{now.message}</Notice>;
  const actions = (
    <>
      {desktop && <Button onClick={attempt(() => desktop?.showLogs())}>Show logs</Button>}
      <Button onClick={attempt(() => (desktop ? desktop.restartEngine() : location.reload()))}>Try again</Button>
    </>
  );
  return (
    <Notice tone="error" actions={actions}>
      {now.message}
    </Notice>
  );
}

/** What concerns every screen: the engine is down, the disk is full, the index was rebuilt. */
export function Notices(): ReactNode {
  const message = usePart(status, (now) => now?.message);
  return (
    <div className="banners">
      <EngineNotice />
      {message && <Notice tone="warning">{message}</Notice>}
    </div>
  );
}
