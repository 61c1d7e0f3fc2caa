import './contents.css';
import { Download, Minimize2, ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { IndexStats } from '../../core/api/status.ts';
import { searchFor } from '../app/navigation.ts';
import { Answered } from '../connection/Answered.tsx';
import { connection, desktop } from '../connection/connection.ts';
import { exportTo } from '../connection/export.ts';
import { mayManage, status } from '../connection/state.ts';
import { useCall } from '../connection/useCall.ts';
import { Button } from '../ui/Button.tsx';
import { Figures } from '../ui/Figures.tsx';
import { counted, formatBytes, formatNumber } from '../ui/format.ts';
import { Meter } from '../ui/Meter.tsx';
import { Notice } from '../ui/Notice.tsx';
import { usePart, useStore } from '../ui/store.ts';
import { TYPES, TypeIcon } from '../ui/TypeIcon.tsx';
import { announce, attempt } from '../ui/toast.ts';
import { Menu, MenuButton } from '../widgets/Menu.tsx';
import { Scroller } from '../widgets/Scroller.tsx';
import { Tabs } from '../widgets/Tabs.tsx';
import { Locations, Words } from './Browse.tsx';

const EXPORTS = (
  [
    ['documents', 'Documents and their text…'],
    ['words', 'Word counts…'],
    ['index', 'The inverted index…'],
    ['links', 'The link graph…'],
  ] as const
).map(([what, label]) => ({ label, run: () => exportTo({ what }) }));

function Totals({ stats }: { stats: IndexStats }): ReactNode {
  const types = stats.byType.filter(({ documents }) => documents > 0).sort((a, b) => b.bytesOnDisk - a.bytesOnDisk);
  // Compacting changes the size without changing any answer.
  const size = usePart(status, (now) => now?.bytesOnDisk) ?? stats.bytesOnDisk;
  return (
    <>
      <Figures
        look="tiles"
        values={{
          Documents: formatNumber(stats.documents),
          Words: formatNumber(stats.words),
          'Size on disk': formatBytes(size),
        }}
      />
      <section>
        <h2>Space by type</h2>
        {types.length === 0 && <p className="note">Nothing has been indexed yet.</p>}
        <ul className="lines">
          {types.map(({ type, documents, bytesOnDisk }) => (
            <li key={type}>
              <TypeIcon type={type} />
              <span className="two-lines type-name">
                <Button look="link" onClick={() => searchFor(`type:${type} sort:size `)}>
                  {TYPES[type].label}
                </Button>
                <span className="note">{counted(documents, 'document')}</span>
              </span>
              <span className="grow">
                <Meter share={bytesOnDisk / types[0].bytesOnDisk} />
              </span>
              <span className="amount">{formatBytes(bytesOnDisk)}</span>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

function Overview(): ReactNode {
  return (
    <Scroller label="Totals of the index" className="sections">
      <Answered answer={useCall('stats', undefined)}>{(stats) => <Totals stats={stats} />}</Answered>
    </Scroller>
  );
}

/** The Index screen. */
export function Contents(): ReactNode {
  const manages = useStore(mayManage);
  const [running, setRunning] = useState<'check' | 'compact'>();
  const [faults, setFaults] = useState<string[]>([]);

  const run = attempt(async (job: 'check' | 'compact') => {
    if (running) return;
    setRunning(job);
    const found = await connection.call(job, undefined).finally(() => setRunning(undefined));
    setFaults(found ?? []);
    if (!found?.length) announce(job === 'check' ? 'The index is sound' : 'The index is compacted');
  });

  async function rebuild(): Promise<void> {
    await connection.call('rebuild', undefined);
    setFaults([]);
  }

  return (
    <div className="screen contents">
      <header className="screen-title">
        <h1>Index</h1>
        {manages && (
          <>
            <Button icon={ShieldCheck} aria-disabled={!!running} onClick={() => run('check')}>
              {running === 'check' ? 'Checking…' : 'Check'}
            </Button>
            <Button icon={Minimize2} aria-disabled={!!running} onClick={() => run('compact')}>
              {running === 'compact' ? 'Compacting…' : 'Compact'}
            </Button>
          </>
        )}
        {desktop && (
          <MenuButton label="Export" icon={Download}>
            <Menu label="Export" choices={EXPORTS} />
          </MenuButton>
        )}
      </header>
      <div className="banners">
        {faults.length > 0 && (
          <Notice tone="error" actions={<Button onClick={attempt(rebuild)}>Rebuild the index</Button>}>
            The check found {counted(faults.length, 'fault')}. {faults.slice(0, 3).join(' ')}
          </Notice>
        )}
      </div>
      <Tabs
        label="Views of the index"
        panes={[
          { name: 'Overview', content: <Overview /> },
          { name: 'Words', content: <Words /> },
          { name: 'Locations', content: <Locations /> },
        ]}
      />
    </div>
  );
}
