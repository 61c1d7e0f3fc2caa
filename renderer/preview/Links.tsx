import type { ReactNode } from 'react';
import type { PageLink } from '../../core/api/sources.ts';
import { Answered } from '../connection/Answered.tsx';
import { connection } from '../connection/connection.ts';
import { useCall } from '../connection/useCall.ts';
import { Button } from '../ui/Button.tsx';
import { formatNumber } from '../ui/format.ts';
import { LongList } from '../ui/LongList.tsx';
import { Trail } from '../ui/Trail.tsx';
import { attempt } from '../ui/toast.ts';
import { Scroller } from '../widgets/Scroller.tsx';

function LinkList({ title, links }: { title: string; links: PageLink[] }): ReactNode {
  return (
    <section>
      <h3>
        {title} <span className="badge">{formatNumber(links.length)}</span>
      </h3>
      {links.length === 0 && <p className="note">None that the crawl has seen.</p>}
      <LongList entries={links}>
        {({ location, text }) => (
          <li key={location + text} className="two-lines">
            <Button look="link" onClick={attempt(() => connection.openLink(location))}>
              <Trail location={location} />
            </Button>
            {text && <bdi className="note clip">“{text}”</bdi>}
          </li>
        )}
      </LongList>
    </section>
  );
}

export function Links({ location }: { location: string }): ReactNode {
  return (
    <Scroller key={location} label="Links of the page" className="sections">
      <Answered answer={useCall('links', { location }, location)}>
        {({ incoming, outgoing }) => (
          <>
            <LinkList title="Pages that link here" links={incoming} />
            <LinkList title="Links on this page" links={outgoing} />
          </>
        )}
      </Answered>
    </Scroller>
  );
}
