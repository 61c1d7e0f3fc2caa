import { CircleAlert } from 'lucide-react';
import { type ReactNode, useDeferredValue, useState } from 'react';
import { isLauncher } from '../connection/connection.ts';
import { useEngineDown } from '../connection/state.ts';
import { Waiting } from '../connection/Waiting.tsx';
import { Boundary } from '../ui/Boundary.tsx';
import { Button } from '../ui/Button.tsx';
import { deferred } from '../ui/deferred.tsx';
import { Empty } from '../ui/Empty.tsx';
import { counted, formatNumber } from '../ui/format.ts';
import { createStore, useStore } from '../ui/store.ts';
import { type Action, KEYS, movingKeys, useKeys } from './actions.ts';
import { Footer, HELP } from './Footer.tsx';
import type { Results } from './feed.ts';
import { NoResults } from './NoResults.tsx';
import { ResultList } from './ResultList.tsx';
import { previewShown, useResultActions } from './resultActions.ts';
import { feed } from './session.ts';

const Filters = deferred(async () => (await import('./Filters.tsx')).Filters);
const ActionMenu = deferred(async () => (await import('./ActionMenu.tsx')).ActionMenu);
const PreviewPane = deferred(async () => (await import('../preview/PreviewPane.tsx')).PreviewPane);

/** The menus and the preview bring a large library, whose loading would hold up a key. */
const extrasAllowed = createStore(false);

export function loadExtras(): void {
  Filters.preload();
  PreviewPane.preload();
  extrasAllowed.set(true);
}

function tally({ summary: { total = 0, partialTotal, tookMs } }: Results): string {
  const partial = partialTotal ? `, ${formatNumber(partialTotal)} partial` : '';
  const took = tookMs < 10 ? Math.max(tookMs, 0.1) : Math.round(tookMs);
  return `${counted(total, 'result')}${partial} · ${formatNumber(took)} ms`;
}

/** Everything below the box once a search has been answered. */
export function Outcome(): ReactNode {
  const { results, failure, selected } = useStore(feed.state);
  const hasPreview = useStore(previewShown);
  const isDown = useEngineDown();
  const actions = useResultActions();
  const [menuAt, setMenuAt] = useState<{ x: number; y: number }>();
  // The first rows get their frame before anything is built around them.
  const hasExtras = useDeferredValue(useStore(extrasAllowed), false);
  const hasHits = results !== undefined && results.count > 0;
  const menu: Action = {
    label: 'Actions',
    keys: KEYS.menu,
    run: () => hasHits && setMenuAt({ x: innerWidth - 12, y: innerHeight - 40 }),
  };
  const moves = movingKeys(
    () => feed.state.get().selected,
    (row) => feed.select(row),
  );
  useKeys([...actions, menu, { ...menu, keys: 'Shift+F10' }, { ...menu, keys: 'ContextMenu' }, ...moves]);

  return (
    <>
      {!isLauncher && <div className="filter-bar">{hasExtras && <Filters />}</div>}
      <div className="search-body" data-query={results?.request.query}>
        {failure && isDown && <Waiting />}
        {failure && !isDown && (
          <Empty icon={CircleAlert} title="The search failed">
            <p role="alert">{failure}</p>
            <Button onClick={() => feed.refresh()}>Search again</Button>
          </Empty>
        )}
        {results && !hasHits && <NoResults results={results} />}
        {hasHits && <ResultList results={results} selected={selected} onMenu={setMenuAt} />}
        {hasHits && hasPreview && (
          <section className="preview" aria-label="Preview">
            <Boundary>{hasExtras && <PreviewPane />}</Boundary>
          </section>
        )}
      </div>
      <Footer hints={hasHits ? [...actions.slice(0, 3), menu] : [HELP]}>{results && tally(results)}</Footer>
      {menuAt && <ActionMenu at={menuAt} actions={actions} onClose={() => setMenuAt(undefined)} />}
    </>
  );
}
