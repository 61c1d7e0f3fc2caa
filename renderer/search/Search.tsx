import './search.css';
import './results.css';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { query } from '../app/navigation.ts';
import { edition } from '../connection/state.ts';
import { usePart, useStore } from '../ui/store.ts';
import { KEYS, useKeys } from './actions.ts';
import { Correction } from './Correction.tsx';
import { hitAt } from './feed.ts';
import { Outcome } from './Outcome.tsx';
import { openSelected } from './resultActions.ts';
import { SearchBox } from './SearchBox.tsx';
import { Start } from './Start.tsx';
import { feed } from './session.ts';
import { whenTypingPauses } from './typing.ts';

/** Repeats the search when the index has changed, also if it did so while this screen was hidden. */
function useFreshResults(): void {
  const latest = useStore(edition);
  const seen = useRef(latest);
  useEffect(() => {
    if (seen.current === latest) return;
    return whenTypingPauses(() => {
      seen.current = latest;
      feed.refresh();
    });
  }, [latest]);
}

export function Search(): ReactNode {
  const { results, failure, selected } = useStore(feed.state);
  const isBlank = usePart(query, (text) => text.trim() === '');
  const [startRow, setStartRow] = useState<number>();
  const isAnswered = results !== undefined || failure !== undefined;
  useFreshResults();
  // Enter may come before the first results do.
  useKeys(isBlank || isAnswered ? [] : [{ keys: KEYS.open, run: openSelected }]);

  return (
    <div className="search">
      <h1 className="unseen">Search</h1>
      <SearchBox activeRow={isAnswered ? hitAt(results, selected) && selected : startRow}>
        {results?.summary.suggestion && (
          <Correction typed={results.request.query} corrected={results.summary.suggestion} />
        )}
      </SearchBox>
      {isAnswered ? <Outcome /> : <Start hasKeys={isBlank} onSelect={setStartRow} />}
    </div>
  );
}
