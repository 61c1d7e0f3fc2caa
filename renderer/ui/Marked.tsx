import type { ReactNode } from 'react';
import type { Mark } from '../../core/api/documents.ts';

interface Props {
  text: string;
  marks?: Mark[];
  /** The position in `marks` of the hit being looked at. */
  current?: number;
}

export function Marked({ text, marks = [], current }: Props): ReactNode {
  const pieces: ReactNode[] = [];
  let shown = 0;
  marks.forEach(([start, end], index) => {
    if (end <= shown) return;
    pieces.push(
      text.slice(shown, start),
      // biome-ignore lint/suspicious/noArrayIndexKey: a row's marks are reused from one key to the next.
      <mark key={index} aria-current={index === current || undefined}>
        {text.slice(Math.max(start, shown), end)}
      </mark>,
    );
    shown = end;
  });
  return [...pieces, text.slice(shown)];
}
