import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Input, NumberField } from 'react-aria-components';
import type { PageImage } from '../../core/api/documents.ts';
import { Answered } from '../connection/Answered.tsx';
import { type Answer, useCall } from '../connection/useCall.ts';
import { IconButton } from '../ui/Button.tsx';
import { formatNumber } from '../ui/format.ts';
import { Scroller } from '../widgets/Scroller.tsx';
import type { Subject } from './useReading.ts';

function percent(fraction: number): string {
  return `${fraction * 100}%`;
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function Sheet({ image, label }: { image: Answer<PageImage>; label: string }): ReactNode {
  return (
    <Scroller label={label} className="sheet-table">
      <Answered answer={image}>
        {({ url, width, height, boxes }) => (
          <div className="sheet" style={{ maxWidth: width }}>
            <img src={url} width={width} height={height} alt={label} draggable={false} />
            {boxes.map((box, index) => (
              <mark
                key={`${box.x} ${box.y}`}
                ref={index === 0 ? bringIntoView : undefined}
                style={{
                  left: percent(box.x),
                  top: percent(box.y),
                  width: percent(box.width),
                  height: percent(box.height),
                }}
              />
            ))}
          </div>
        )}
      </Answered>
    </Scroller>
  );
}

export function Picture({ location, title }: { location: string; title: string }): ReactNode {
  return <Sheet image={useCall('pageImage', { location, page: 1 }, location)} label={title} />;
}

/** A PDF as it prints, from the page `first`. */
export function Pages({ location, first, subject }: { location: string; first: number; subject: Subject }): ReactNode {
  const start = `${first} ${location}`;
  const [turned, turn] = useState({ start, page: first });
  const page = turned.start === start ? turned.page : first;
  const setPage = (next: number): void => turn({ start, page: next });
  const image = useCall(
    'pageImage',
    { location, page, query: subject.query, prefix: subject.request.prefix },
    location,
  );
  const count = image.value?.pageCount ?? page;
  return (
    <>
      <Sheet image={image} label={`Page ${page}`} />
      <div className="pager">
        <IconButton
          icon={ChevronLeft}
          label="Previous page"
          aria-disabled={page === 1}
          onClick={() => setPage(Math.max(1, page - 1))}
        />
        <NumberField
          aria-label="Page number"
          value={page}
          minValue={1}
          maxValue={count}
          step={1}
          onChange={(next) => setPage(next || page)}
        >
          <Input className="input" />
        </NumberField>
        <span className="note">{image.value && `of ${formatNumber(count)}`}</span>
        <IconButton
          icon={ChevronRight}
          label="Next page"
          aria-disabled={page === count}
          onClick={() => setPage(Math.min(count, page + 1))}
        />
      </div>
    </>
  );
}
