import { CircleCheck, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourceStatus } from '../../core/api/status.ts';
import { connection, desktop } from '../connection/connection.ts';
import { mayManage } from '../connection/state.ts';
import { useCall } from '../connection/useCall.ts';
import { AccessButton } from '../help/AccessButton.tsx';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/Empty.tsx';
import { counted } from '../ui/format.ts';
import { LongList } from '../ui/LongList.tsx';
import { useStore } from '../ui/store.ts';
import { Trail } from '../ui/Trail.tsx';
import { announce, attempt } from '../ui/toast.ts';
import { Scroller } from '../widgets/Scroller.tsx';

export function Problems({ source }: { source: SourceStatus }): ReactNode {
  const manages = useStore(mayManage);
  const all = useCall('problems', { source: source.id }, `${source.state} ${source.updated}`).value ?? [];
  // The status brings the first hundred as they happen.
  const problems =
    source.problemCount > source.problems.length && all.length > source.problems.length ? all : source.problems;
  const isSite = source.kind === 'site';

  async function retry(): Promise<void> {
    await connection.call('update', { source: source.id, retry: true });
    announce('Trying them again');
  }

  async function render(): Promise<void> {
    await connection.call('editSource', { source: source.id, options: { ...source.options, render: true } });
    await retry();
  }
  const mayRender = desktop && !source.options.render && problems.some(({ reason }) => reason.includes('JavaScript'));

  if (source.problemCount === 0) {
    return (
      <Empty icon={CircleCheck} title="No problems">
        <p>
          {isSite ? 'Pages that cannot be fetched' : 'Files that cannot be read'} will be listed here, with the reason.
        </p>
      </Empty>
    );
  }
  return (
    <Scroller label="Problems of the source" className="sections">
      <section>
        <div className="button-row">
          <p className="grow">
            {counted(source.problemCount, isSite ? 'page' : 'file')} could not be {isSite ? 'fetched' : 'read'}.
          </p>
          {isSite && mayRender && <Button onClick={attempt(render)}>Turn on rendering</Button>}
          {manages && <AccessButton reason={isSite ? '' : problems.map(({ reason }) => reason).join()} />}
          {manages && (
            <Button icon={RotateCw} onClick={attempt(retry)}>
              Retry
            </Button>
          )}
        </div>
        <LongList entries={problems}>
          {({ location, reason }) => (
            <li key={location + reason} className="two-lines selectable">
              <Trail location={location} root={source.location} below />
              <span className="note">{reason}</span>
            </li>
          )}
        </LongList>
      </section>
    </Scroller>
  );
}
