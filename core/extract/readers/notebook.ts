import { stripVTControlCharacters } from 'node:util';
import type { Source } from '../source.ts';
import { oneLine, plainLines } from '../tidy.ts';
import type { Reading } from '../types.ts';
import { markdownHeadings, markdownTitle } from './markdown.ts';
import { readText } from './text.ts';

type Lines = string | string[] | undefined;

/** Jupyter's format 4, and format 3 with its `worksheets` and `input`. */
interface Notebook {
  cells?: Cell[];
  worksheets: { cells: Cell[] }[];
  metadata?: { title?: unknown };
}

interface Cell {
  cell_type: string;
  source?: Lines;
  input?: Lines;
  outputs?: { text?: Lines; evalue?: string; data?: Record<string, Lines> }[];
}

function join(lines: Lines): string {
  return plainLines([lines ?? ''].flat().join(''));
}

/** The cells and what they printed, without the pictures. */
export async function read(source: Source): Promise<Reading> {
  const notebook: Notebook = JSON.parse(await readText(source));
  const cells = notebook.cells ?? notebook.worksheets.flatMap((sheet) => sheet.cells);
  const parts = cells.flatMap(({ source, input, outputs = [] }) => [
    join(source ?? input),
    ...outputs.map(({ text, evalue, data }) =>
      stripVTControlCharacters(join(text ?? evalue ?? data?.['text/markdown'] ?? data?.['text/plain'])),
    ),
  ]);
  const headings = cells.flatMap((cell) => (cell.cell_type === 'markdown' ? markdownHeadings(join(cell.source)) : []));
  const named = notebook.metadata?.title;
  const title = typeof named === 'string' ? oneLine(named) : markdownTitle(headings);
  return { text: parts.filter(Boolean).join('\n\n'), headings, title };
}
