import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Preview } from '../../core/api/documents.ts';
import { searchFor } from '../app/navigation.ts';
import { Answered } from '../connection/Answered.tsx';
import { rootOf } from '../connection/state.ts';
import { useCall } from '../connection/useCall.ts';
import { findSimilar, openDocument } from '../search/documents.ts';
import { quoted } from '../search/query.ts';
import { Button } from '../ui/Button.tsx';
import { Figures } from '../ui/Figures.tsx';
import { capitalised, formatBytes, formatDate, formatNumber, formatWhen } from '../ui/format.ts';
import { LongList } from '../ui/LongList.tsx';
import { Meter } from '../ui/Meter.tsx';
import { Trail } from '../ui/Trail.tsx';
import { TYPES } from '../ui/TypeIcon.tsx';
import { attempt } from '../ui/toast.ts';
import { Scroller } from '../widgets/Scroller.tsx';
import type { Subject } from './useSubject.ts';

function Summary({ location }: { location: string }): ReactNode {
  return (
    <section>
      <h3>Summary</h3>
      <Answered answer={useCall('insights', { location }, location)}>
        {({ summary, keyPhrases }) => (
          <>
            <p className="selectable" dir="auto">
              {summary || 'There is too little text to sum up.'}
            </p>
            <ul className="button-row" aria-label="Key phrases">
              {keyPhrases.map((phrase) => (
                <li key={phrase}>
                  <Button className="button chip" onClick={() => searchFor(quoted(phrase))}>
                    {phrase}
                  </Button>
                </li>
              ))}
            </ul>
          </>
        )}
      </Answered>
      <Button look="link" icon={Sparkles} onClick={() => findSimilar(location)}>
        Find similar documents
      </Button>
    </section>
  );
}

function Why({ subject: { hit, request } }: { subject: Subject }): ReactNode {
  return (
    <section>
      <h3>Why this result</h3>
      <Answered answer={useCall('search', { ...request, explain: true, facets: false })}>
        {({ hits }) => {
          const parts =
            hits.find(({ location }) => location === hit.location)?.explanation?.filter(({ value }) => value !== 0) ??
            [];
          const largest = Math.max(...parts.map(({ value }) => Math.abs(value)));
          if (parts.length === 0)
            return <p className="note">It passes the search’s filters. No score decided its place.</p>;
          return (
            <ul className="lines">
              {parts.map(({ label, value }) => (
                <li key={label}>
                  <span className="grow">{label}</span>
                  <Meter share={Math.abs(value) / largest} />
                  <span className="amount">{value.toFixed(Math.abs(value) < 0.1 ? 4 : 2)}</span>
                </li>
              ))}
            </ul>
          );
        }}
      </Answered>
    </section>
  );
}

export function About({ preview, subject }: { preview: Preview; subject: Subject }): ReactNode {
  const { location, type, author, modified, crawled, size, words } = preview;
  const { copies = [] } = subject.hit;
  return (
    <Scroller label="About the document" className="sections">
      {words > 0 && <Summary location={location} />}
      <Why subject={subject} />
      <section>
        <h3>Details</h3>
        <Figures
          look="table"
          values={{
            Type: TYPES[type].label,
            Author: author,
            Date: formatDate(modified),
            Fetched: crawled && capitalised(formatWhen(crawled)),
            Size: size > 0 && formatBytes(size),
            Words: words > 0 && formatNumber(words),
            Location: location,
          }}
        />
      </section>
      {copies.length > 0 && (
        <section>
          <h3>Copies with the same text</h3>
          <LongList entries={copies}>
            {(copy) => (
              <li key={copy}>
                <Button look="link" onClick={attempt(() => openDocument(copy))}>
                  <Trail location={copy} root={rootOf(copy)} />
                </Button>
              </li>
            )}
          </LongList>
        </section>
      )}
    </Scroller>
  );
}
