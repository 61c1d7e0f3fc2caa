// Cuts a part of a document into the lines that are drawn, and finds places in it.
import type { Mark, Place, Preview } from '../../core/api/documents.ts';
import type { Snippet } from '../../core/api/search.ts';

type Part = Pick<Preview, 'text' | 'marks' | 'place' | 'headings' | 'sectionNames'>;

export interface Line {
  /** In the part's text. */
  start: number;
  text: string;
  /** Relative to the line. A phrase that runs over a line end is marked on both lines. */
  marks: Mark[];
  /** The position of `marks[0]` among the part's marks. */
  firstMark: number;
  isHeading: boolean;
  place?: Place;
  /** It is the first line of a page, slide, sheet or chapter. */
  opensSection: boolean;
}

export function linesOf({ text, marks, place, headings, sectionNames }: Part): Line[] {
  const headingSet = new Set(headings);
  const countsLines = place?.unit === 'line';
  const lines: Line[] = [];
  let number = place?.number ?? 1;
  let opensSection = true;
  let firstMark = 0;

  for (const { 1: content, 2: ending, index: start } of text.matchAll(/([^\n\f]*)([\n\f]|$)/g)) {
    if (start === text.length) break;
    const end = start + content.length;
    while (firstMark < marks.length && marks[firstMark][1] <= start) firstMark++;
    const own: Mark[] = [];
    for (let at = firstMark; at < marks.length && marks[at][0] < end; at++) {
      own.push([Math.max(marks[at][0], start) - start, Math.min(marks[at][1], end) - start]);
    }
    lines.push({
      start,
      text: content,
      marks: own,
      firstMark,
      isHeading: content !== '' && headingSet.has(content.trim()),
      place: place && { unit: place.unit, number, name: countsLines ? undefined : sectionNames?.[number - 1] },
      opensSection: opensSection && place !== undefined && !countsLines,
    });
    opensSection = ending === '\f';
    if (ending === (countsLines ? '\n' : '\f')) number++;
  }
  return lines;
}

export function holdsMark(line: Line, mark: number): boolean {
  return mark >= line.firstMark && mark < line.firstMark + line.marks.length;
}

/** The positions, among the part's marks, of those on one page. */
export function marksOnPage(lines: Line[], page: number): number[] {
  const onPage = lines.filter(({ place }) => place?.number === page);
  return [...new Set(onPage.flatMap(({ marks, firstMark }) => marks.map((_, index) => firstMark + index)))];
}

const CONTEXT = 60;

/** Which of the part's marks the snippet starts with, so that the preview opens on the passage in the row. */
export function markOfSnippet({ text, marks }: Pick<Part, 'text' | 'marks'>, snippet: Snippet | undefined): number {
  const from = snippet?.marks[0]?.[0];
  if (!snippet || from === undefined) return 0;
  const squeezed = (stretch: string): string => stretch.replace(/[\s…]+/g, '');
  const before = squeezed(snippet.text.slice(Math.max(0, from - CONTEXT), from));
  const after = squeezed(snippet.text.slice(from, from + CONTEXT));
  const found = marks.findIndex(
    ([start]) =>
      squeezed(text.slice(start, start + 4 * CONTEXT)).startsWith(after) &&
      squeezed(text.slice(Math.max(0, start - 4 * CONTEXT), start)).endsWith(before),
  );
  return Math.max(0, found);
}

export function hitsBefore(part: number, hitsByPart: number[]): number {
  return hitsByPart.slice(0, part).reduce((sum, hits) => sum + hits, 0);
}

export function partOfHit(hit: number, hitsByPart: number[]): number {
  let passed = 0;
  return hitsByPart.findIndex((hits) => {
    passed += hits;
    return hit < passed;
  });
}
