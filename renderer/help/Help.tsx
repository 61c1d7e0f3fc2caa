import './help.css';
import type { ReactNode } from 'react';
import { FILTERS } from '../../core/api/filters.ts';
import { VIEW_KEYS } from '../app/useWindowKeys.ts';
import { desktop } from '../connection/connection.ts';
import { KEYS } from '../search/actions.ts';
import { KeyCaps } from '../ui/KeyCaps.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { Scroller } from '../widgets/Scroller.tsx';

const KEY_HELP: Record<string, string[]> = {
  'Move the selection': ['ArrowUp', 'ArrowDown'],
  'First or last result': [KEYS.first, KEYS.last],
  Open: [KEYS.open],
  ...(desktop && { 'Show in folder': [KEYS.reveal] }),
  'Copy the location': [KEYS.copy],
  'Find similar': [KEYS.similar],
  Favourite: [KEYS.favourite],
  'Save the search': [KEYS.save],
  'All actions': [KEYS.menu],
  'Show or hide the preview': [KEYS.preview],
  'Next hit in the preview': [KEYS.nextHit],
  'Previous hit': [KEYS.previousHit],
  'Search without correction': [KEYS.literal],
  'Complete a filter': ['Tab'],
  'Clear, or back to the box': ['Escape'],
  ...(desktop && { 'Sources, index': [VIEW_KEYS.sources, VIEW_KEYS.index] }),
};

const SYNTAX = {
  'tax return': 'All of the words',
  '"tax return"': 'Exactly this phrase',
  '"tax return"~5': 'Within five words',
  'tax OR duty': 'Either word',
  'tax -draft': 'Without a word',
  '(tax | duty) 2024': 'Grouped',
  'invoic*': 'Any ending',
  ...Object.fromEntries(FILTERS.map(({ example, description }) => [example, description])),
};

export function Help({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Keys and syntax" wide onClose={onClose}>
      <Scroller label="Lists of keys and syntax" className="dialog-body help">
        <section>
          <h3>Keys</h3>
          <dl>
            {Object.entries(KEY_HELP).map(([meaning, combinations]) => (
              <div key={meaning}>
                <dt>{meaning}</dt>
                <dd>
                  {combinations.map((keys) => (
                    <KeyCaps key={keys} keys={keys} />
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
        <section>
          <h3>Syntax</h3>
          <dl>
            {Object.entries(SYNTAX).map(([example, meaning]) => (
              <div key={example}>
                <dt>
                  <code>{example}</code>
                </dt>
                <dd className="note">{meaning}</dd>
              </div>
            ))}
          </dl>
        </section>
      </Scroller>
    </Dialog>
  );
}
