// The first results would wait for fonts, date formats and code. These are made ready while the window has time.
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Hit } from '../../core/api/search.ts';
import { isLauncher } from '../connection/connection.ts';
import { afterPaint } from '../ui/deferred.tsx';
import { formatNumber } from '../ui/format.ts';
import { KEYS } from './actions.ts';
import { Footer, HELP } from './Footer.tsx';
import { loadExtras } from './Outcome.tsx';
import { ResultRow } from './ResultRow.tsx';
import { feed } from './session.ts';
import { whenTypingPauses } from './typing.ts';

/** By then the engine has started, and no longer needs the processor. */
const EXTRAS_AFTER_MS = 500;
const TEXT = 'The quick brown fox jumps over the lazy dog.';
const SAMPLE: Hit = {
  location: '/a/b/c',
  source: 0,
  type: 'text',
  title: TEXT,
  size: 1,
  modified: 1,
  score: 0,
  partial: false,
  snippet: { text: TEXT, marks: [[0, 3]], place: { unit: 'line', number: 1 } },
};

/** Lays a row and the footer out, and takes them away before anything is painted. */
function rehearse(): void {
  if (feed.state.get().results) return;
  const stage = document.body.appendChild(document.createElement('div'));
  const root = createRoot(stage);
  flushSync(() =>
    root.render(
      <>
        <ResultRow hit={SAMPLE} row={0} count={1} selected onMenu={() => {}} />
        <Footer hints={[{ ...HELP, keys: KEYS.reveal }]}>{formatNumber(1)}</Footer>
      </>,
    ),
  );
  stage.querySelector('mark')?.getBoundingClientRect();
  root.unmount();
  stage.remove();
}

export function warmUp(): void {
  afterPaint(rehearse);
  if (!isLauncher) whenTypingPauses(loadExtras, EXTRAS_AFTER_MS);
}
