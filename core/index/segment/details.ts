import type { Unit } from '../../api/documents.ts';
import { FORM_FEED, LINE_FEED } from '../../text/ascii-scanner.ts';
import type { IndexDocument } from '../types.ts';

/** What only a preview or a merge needs. It is stored as JSON after the document's text. */
export type Details = Pick<IndexDocument, 'author' | 'headings' | 'anchors' | 'sectionNames' | 'summary' | 'crawled'>;

export function encodeDetails({ author, headings, anchors, sectionNames, summary, crawled }: Details): string {
  if (!(author || headings || anchors || sectionNames || summary || crawled)) return '';
  return JSON.stringify({ author, headings, anchors, sectionNames, summary, crawled });
}

/** What the `unit` column numbers. */
export const UNITS: (Unit | undefined)[] = [undefined, 'line', 'page', 'slide', 'sheet', 'chapter'];

export function breakByteOf(unit: Unit | undefined): number {
  return unit === 'line' ? LINE_FEED : FORM_FEED;
}

/** What `ext:` finds a name by: in lower case, without the dot, and empty for `.profile` or a long ending. */
export function searchableExtension(name: string): string {
  const dot = name.lastIndexOf('.');
  return dot <= 0 || name.length - dot > 16 ? '' : name.slice(dot + 1).toLowerCase();
}
