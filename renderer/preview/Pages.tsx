import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Input, NumberField } from 'react-aria-components';
import type { PageImage } from '../../core/api/documents.ts';
import { Answered } from '../connection/Answered.tsx';
import { type Answer, useCall } from '../connection/useCall.ts';
import { IconButton } from '../ui/Button.tsx';
import { formatNumber } from '../ui/format.ts';
import { Scroller } from '../widgets/Scroller.tsx';
import { marksOnPage } from './layout.ts';
import type { Reading } from './useReading.ts';
import type { Subject } from './useSubject.ts';

function percent(fraction: number): string {
  return `${fraction * 100}%`;
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function Sheet({
  image,
  label,
  current = -1,
}: {
  image: Answer<PageImage>;
  label: string;
  current?: number;
}): ReactNode {
  return (
    <Scroller label={label} className="sheet-table">
      <Answered answer={image}>
        {({ url, width, height, boxes }) => (
          <div className="sheet" style={{ maxWidth: width }}>
            <img src={url} width={width} height={height} alt={label} draggable={false} />
            {boxes.map((box, index) => (
              <mark
                key={`${box.x} ${box.y}`}
                ref={index === Math.max(0, current) ? bringIntoView : undefined}
                aria-current={index === current || undefined}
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

/** A PDF as it prints, at the page of the current hit until the user turns it. */
export function Pages({ reading, subject }: { reading: Reading; subject: Subject }): ReactNode {
  const { location } = reading.preview;
  const first = reading.place?.number ?? 1;
  const start = `${reading.hit} ${first} ${location}`;
  const [turned, turn] = useState({ start, page: first });
  const page = turned.start === start ? turned.page : first;
  const setPage = (next: number): void => turn({ start, page: next });
  const image = useCall(
    'pageImage',
    { location, page, query: subject.query, prefix: subject.request.prefix },
    location,
  );
  const marks = marksOnPage(reading.lines, page);
  // A hit that wraps has several boxes, and then none is singled out.
  const current = !image.waiting && image.value?.boxes.length === marks.length ? marks.indexOf(reading.mark) : -1;
  const count = image.value?.pageCount ?? page;
  return (
    <>
      <Sheet image={image} label={`Page ${page}`} current={current} />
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
