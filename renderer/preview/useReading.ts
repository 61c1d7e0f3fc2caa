import { useMemo, useState } from 'react';
import type { Place, Preview } from '../../core/api/documents.ts';
import { useCall } from '../connection/useCall.ts';
import { hitsBefore, holdsMark, type Line, linesOf, markOfSnippet, partOfHit } from './layout.ts';
import type { Subject } from './useSubject.ts';

export interface Reading {
  preview: Preview;
  lines: Line[];
  /** In the whole document. */
  hitCount: number;
  /** The hit being looked at, counted from 0 through the whole document. */
  hit: number;
  /** Its position among this part's marks; -1 when the user has moved to a part and not to a hit. */
  mark: number;
  /** Of that hit, or else of the part's start. */
  place?: Place;
  /** It is still the document or part from before. */
  waiting: boolean;
  stepHit(step: 1 | -1): void;
  showPart(part: number): void;
}

/** Loads the part of a document that is being read, and keeps the place in it. */
export function useReading({ hit, request, query }: Subject): { reading?: Reading; failure?: string } {
  const key = `${hit.location}\n${query}`;
  const [moved, move] = useState<{ key: string; part?: number; hit?: number }>();
  const position = moved?.key === key ? moved : undefined;
  const input = { location: hit.location, query, prefix: request.prefix, part: position?.part };
  const { value: preview, failure, waiting } = useCall('preview', input, `${hit.modified} ${hit.size}`);
  const lines = useMemo(() => (preview ? linesOf(preview) : []), [preview]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new snippet comes before the text that it belongs to.
  const bestMark = useMemo(() => (preview ? markOfSnippet(preview, hit.snippet) : 0), [preview]);
  if (!preview) return { failure };

  const { part, hitsByPart } = preview;
  const hitCount = hitsBefore(hitsByPart.length, hitsByPart);
  const first = hitsBefore(part, hitsByPart);
  const isBrowsing = position !== undefined && position.hit === undefined;
  const current = position?.hit ?? first + (isBrowsing ? 0 : bestMark);

  function stepHit(step: 1 | -1): void {
    if (hitCount === 0) return;
    const next = (current + (isBrowsing && step === 1 ? 0 : step) + hitCount) % hitCount;
    const nextPart = partOfHit(next, hitsByPart);
    move({ key, hit: next, part: nextPart === (position?.part ?? part) ? position?.part : nextPart });
  }

  const mark = isBrowsing ? -1 : current - first;
  const place = lines.find((line) => holdsMark(line, mark))?.place ?? preview.place;
  const showPart = (next: number): void => move({ key, part: next });
  return { reading: { preview, lines, hitCount, hit: current, mark, place, waiting, stepHit, showPart } };
}
