import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import { formatNumber } from './format.ts';

const STEP = 100;

/** Shows a list a hundred entries at a time. `children` gives an entry's `<li>`. */
export function LongList<Entry>({
  entries,
  children,
}: {
  entries: Entry[];
  children(entry: Entry): ReactNode;
}): ReactNode {
  const [shown, setShown] = useState(STEP);
  return (
    <>
      <ul className="lines">{entries.slice(0, shown).map(children)}</ul>
      {entries.length > shown && (
        <Button look="link" onClick={() => setShown(shown + STEP)}>
          Show more ({formatNumber(entries.length - shown)} left)
        </Button>
      )}
    </>
  );
}
