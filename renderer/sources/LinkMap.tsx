import { Waypoints } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import type { LinkMap as Graph } from '../../core/api/sources.ts';
import type { SourceStatus } from '../../core/api/status.ts';
import { Answered } from '../connection/Answered.tsx';
import { connection } from '../connection/connection.ts';
import { useCall } from '../connection/useCall.ts';
import { Empty } from '../ui/Empty.tsx';
import { counted } from '../ui/format.ts';
import { readable } from '../ui/locations.ts';
import { Meter } from '../ui/Meter.tsx';
import { attempt } from '../ui/toast.ts';
import { layOut } from './map-layout.ts';

const PAGES_DRAWN = 150;

function Drawing({ map }: { map: Graph }): ReactNode {
  const { dots, links, viewBox } = useMemo(() => layOut(map), [map]);
  const [picked, pick] = useState<number>();
  const ranked = useMemo(
    () => map.pages.map((page, index) => ({ ...page, index })).sort((a, b) => b.rank - a.rank),
    [map],
  );
  const own = map.links.filter(([from, to]) => from === picked || to === picked);
  const near = new Set(own.flat());
  const page = picked === undefined ? undefined : map.pages[picked];
  const open = attempt((index: number | string) => connection.openLink(map.pages[Number(index)].location));
  const path = (pairs: Graph['links']): string =>
    pairs.map(([from, to]) => `M${dots[from].x} ${dots[from].y}L${dots[to].x} ${dots[to].y}`).join('');

  return (
    <div className="link-map">
      <figure>
        <svg viewBox={viewBox} role="img" aria-label="Map of the site’s links" onPointerLeave={() => pick(undefined)}>
          <path d={path(links)} />
          <path d={path(own)} data-near />
          {dots.map(({ x, y, radius }, index) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: the list below does the same by keyboard.
            <circle
              key={map.pages[index].location}
              cx={x}
              cy={y}
              r={radius}
              data-picked={index === picked || undefined}
              data-far={(page && !near.has(index)) || undefined}
              onPointerEnter={() => pick(index)}
              onClick={() => open(index)}
            />
          ))}
        </svg>
        <figcaption className="note clip">
          {page
            ? `${page.title} · ${readable(page.location)}`
            : `The ${counted(dots.length, 'page')} that rank highest, sized by PageRank`}
        </figcaption>
      </figure>
      <ListBox className="ranked-pages" aria-label="Pages by PageRank" items={ranked} onAction={open}>
        {({ index, title, location, rank }) => (
          <ListBoxItem
            id={index}
            textValue={title || location}
            className="menu-item"
            onHoverStart={() => pick(index)}
            onFocus={() => pick(index)}
          >
            <bdi className="clip grow">{title || readable(location)}</bdi>
            <Meter share={rank / ranked[0].rank} />
          </ListBoxItem>
        )}
      </ListBox>
    </div>
  );
}

export function LinkMap({ source }: { source: SourceStatus }): ReactNode {
  // During a crawl it is drawn again each time the site has grown by half, so that it holds still in between.
  const stage = `${source.state} ${Math.floor(Math.log(source.documents + 1) / Math.log(1.5))}`;
  return (
    <Answered answer={useCall('linkMap', { source: source.id, limit: PAGES_DRAWN }, stage)}>
      {(map) =>
        map.pages.length > 0 ? (
          <Drawing map={map} />
        ) : (
          <Empty icon={Waypoints} title="No map yet">
            <p>It appears once some pages have been crawled and ranked.</p>
          </Empty>
        )
      }
    </Answered>
  );
}
