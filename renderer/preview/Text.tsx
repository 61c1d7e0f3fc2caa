import { ArrowDown, ArrowUp, FileQuestionMark } from 'lucide-react';
import { Fragment, memo, type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/Empty.tsx';
import { formatPlace } from '../ui/locations.ts';
import { Marked } from '../ui/Marked.tsx';
import { Scroller } from '../widgets/Scroller.tsx';
import { holdsMark, type Line } from './layout.ts';
import type { Reading } from './useReading.ts';

/** The browser lays out only the blocks in sight. */
const LINES_IN_A_BLOCK = 24;

const Block = memo(function Block({ lines, mark }: { lines: Line[]; mark: number }): ReactNode {
  return (
    <div className="text-block">
      {lines.map(({ start, text, marks, firstMark, isHeading, place, opensSection }) => {
        const Tag = isHeading ? 'h3' : 'p';
        return (
          <Fragment key={start}>
            {opensSection && place && <div className="section-start">{formatPlace(place)}</div>}
            <Tag dir="auto" data-line={place?.unit === 'line' ? place.number : undefined}>
              <Marked text={text} marks={marks} current={mark - firstMark} />
            </Tag>
          </Fragment>
        );
      })}
    </div>
  );
});

export function Text({ reading: { preview, lines, mark, waiting, showPart } }: { reading: Reading }): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const blocks = useMemo(
    () =>
      Array.from({ length: Math.ceil(lines.length / LINES_IN_A_BLOCK) }, (_, index) =>
        lines.slice(index * LINES_IN_A_BLOCK, (index + 1) * LINES_IN_A_BLOCK),
      ),
    [lines],
  );
  const shown = useRef(preview);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the mark is found in what was drawn.
  useLayoutEffect(() => {
    if (waiting) return;
    const wentBack = shown.current.location === preview.location && preview.part < shown.current.part;
    shown.current = preview;
    const current = scroller.current?.querySelector('mark[aria-current]');
    if (current) current.scrollIntoView({ block: 'center' });
    else scroller.current?.scrollTo({ top: wentBack ? scroller.current.scrollHeight : 0 });
  }, [preview, mark, waiting]);

  const { part, hitsByPart, type, place } = preview;
  if (hitsByPart.length <= 1 && preview.text.trim() === '') {
    return (
      <Empty icon={FileQuestionMark} title="No text to show">
        <p>This {type === 'folder' ? 'folder' : 'file'} is found by its name.</p>
      </Empty>
    );
  }
  return (
    <Scroller ref={scroller} label="Text of the document" className="document" data-type={type} data-unit={place?.unit}>
      {part > 0 && (
        <Button icon={ArrowUp} onClick={() => showPart(part - 1)}>
          Earlier text
        </Button>
      )}
      {blocks.map((block) => (
        <Block key={block[0].start} lines={block} mark={block.some((line) => holdsMark(line, mark)) ? mark : -1} />
      ))}
      {part < hitsByPart.length - 1 && (
        <Button icon={ArrowDown} onClick={() => showPart(part + 1)}>
          Later text
        </Button>
      )}
    </Scroller>
  );
}
