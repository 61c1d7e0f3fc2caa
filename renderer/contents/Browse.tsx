import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LocationCount, WordCount } from '../../core/api/search.ts';
import { searchFor } from '../app/navigation.ts';
import { Answered } from '../connection/Answered.tsx';
import { rootOf } from '../connection/state.ts';
import { type Answer, useCall } from '../connection/useCall.ts';
import { openDocument } from '../search/documents.ts';
import { quoted } from '../search/query.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { counted } from '../ui/format.ts';
import { Trail } from '../ui/Trail.tsx';
import { attempt } from '../ui/toast.ts';
import { TextField } from '../widgets/fields.tsx';
import { Scroller } from '../widgets/Scroller.tsx';

const PAGE_SIZE = 60;

interface Props<Entry> {
  method: 'words' | 'locations';
  label: string;
  keyOf(entry: Entry): string;
  children(entry: Entry): ReactNode;
}

/** Pages through something that the index keeps in order. */
function Browse<Entry>({ method, label, keyOf, children }: Props<Entry>): ReactNode {
  const [prefix, setPrefix] = useState('');
  // The last entry of each page before this one.
  const [passed, setPassed] = useState<string[]>([]);
  // One more than a page tells whether there is a next.
  const answer = useCall(method, { prefix, after: passed.at(-1), limit: PAGE_SIZE + 1 }) as Answer<Entry[]>;
  const lastOfPage = answer.value && answer.value.length > PAGE_SIZE ? keyOf(answer.value[PAGE_SIZE - 1]) : undefined;

  function narrow(text: string): void {
    setPrefix(text);
    setPassed([]);
  }

  return (
    <>
      <div className="inline-form browse-bar">
        <TextField label={label} value={prefix} onChange={narrow} />
        <IconButton
          icon={ChevronLeft}
          label="Previous page"
          aria-disabled={passed.length === 0}
          onClick={() => setPassed(passed.slice(0, -1))}
        />
        <IconButton
          icon={ChevronRight}
          label="Next page"
          aria-disabled={!lastOfPage}
          onClick={() => lastOfPage && !answer.waiting && setPassed([...passed, lastOfPage])}
        />
      </div>
      <Scroller key={passed.length} label={`List of ${method}`} className="sections">
        <Answered answer={answer}>
          {(entries) =>
            entries.length === 0 ? (
              <p className="note">{prefix ? `No ${method} start with that.` : 'Nothing has been indexed yet.'}</p>
            ) : (
              <ul className={`lines browse-${method}`}>
                {entries.slice(0, PAGE_SIZE).map((entry) => (
                  <li key={keyOf(entry)}>{children(entry)}</li>
                ))}
              </ul>
            )
          }
        </Answered>
      </Scroller>
    </>
  );
}

export function Words(): ReactNode {
  return (
    <Browse<WordCount> method="words" label="Words that start with" keyOf={({ word }) => word}>
      {({ word, documents }) => (
        <>
          <Button look="link" onClick={() => searchFor(quoted(word))}>
            <bdi className="clip">{word}</bdi>
          </Button>
          <span className="amount">{counted(documents, 'document')}</span>
        </>
      )}
    </Browse>
  );
}

export function Locations(): ReactNode {
  return (
    <Browse<LocationCount>
      method="locations"
      label="Paths or addresses that start with"
      keyOf={({ location }) => location}
    >
      {({ location, words }) => (
        <>
          <Button look="link" onClick={attempt(() => openDocument(location))}>
            <Trail location={location} root={rootOf(location)} />
          </Button>
          <span className="amount">{counted(words, 'word')}</span>
        </>
      )}
    </Browse>
  );
}
