import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { focusBox } from '../app/navigation.ts';
import { hitAt, type Results } from './feed.ts';
import { ResultRow } from './ResultRow.tsx';
import { contentHeight, rowsInView, scrollTopShowing } from './rows.ts';
import { feed, listHeight, ROW_HEIGHT } from './session.ts';

interface Props {
  results: Results;
  selected: number;
  onMenu(at: { x: number; y: number }): void;
}

export function ResultList({ results, selected, onMenu }: Props): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const [height, setHeight] = useState(listHeight);
  const [scrollTop, setScrollTop] = useState(0);
  const view = { count: results.count, rowHeight: ROW_HEIGHT, height, scrollTop };
  const { first, last, top } = rowsInView(view);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setHeight(entry.contentRect.height || listHeight()));
    observer.observe(list.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const reveal = useEffectEvent((row: number) => {
    const wanted = scrollTopShowing(row, view);
    if (wanted === 0 && scrollTop === 0) return;
    list.current?.scrollTo({ top: wanted });
    setScrollTop(wanted);
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new search goes back to its selection too.
  useLayoutEffect(() => reveal(selected), [selected, results.request]);
  // Measuring lays the new rows out now, during the wait for the next frame, which then has only to paint them.
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is the results that change the layout.
  useLayoutEffect(() => void list.current?.scrollHeight, [results]);
  useEffect(() => feed.show(first, last), [first, last]);

  return (
    <div
      ref={list}
      id="results"
      className="results"
      role="listbox"
      aria-label="Results"
      tabIndex={-1}
      // The focus goes back to the box, but after a press: no drag can start from one that loses the focus.
      onFocus={(event) => event.currentTarget.matches(':active') || focusBox()}
      onMouseUp={focusBox}
      onDragStart={focusBox}
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
    >
      <div className="result-space" style={{ height: contentHeight(view) }}>
        <div className="result-rows" style={{ translate: `0 ${top}px`, gridAutoRows: ROW_HEIGHT }}>
          {Array.from({ length: last - first + 1 }, (_, index) => first + index).map((row) => {
            const hit = hitAt(results, row);
            if (!hit) return <div key={row} className="result-waiting" />;
            return (
              <ResultRow
                key={row}
                hit={hit}
                row={row}
                count={results.count}
                selected={row === selected}
                onMenu={onMenu}
              />
            );
          })}
        </div>
      </div>
    </div>
  );
}
