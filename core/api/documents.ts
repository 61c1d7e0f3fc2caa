/** What `type:` and the type facet name. The index stores the position in this list, so add at the end only. */
export const DOCUMENT_TYPES = [
  'other',
  'text',
  'code',
  'web',
  'pdf',
  'document',
  'spreadsheet',
  'presentation',
  'ebook',
  'mail',
  'image',
  'audio',
  'video',
  'archive',
  'folder',
  'record',
] as const;
export type DocumentType = (typeof DOCUMENT_TYPES)[number];

/** How places in a text are counted: lines end at a line feed, the others at a form feed. */
export type Unit = 'line' | 'page' | 'slide' | 'sheet' | 'chapter';

/** Joins a container's location and the path of a member inside it: `/mail/2026.zip!/notes/may.txt`. */
export const MEMBER_SEPARATOR = '!/';

/** A marked stretch of a string, in UTF-16 code units: `text.slice(start, end)`. */
export type Mark = [start: number, end: number];

export interface Place {
  unit: Unit;
  /** Counted from 1. */
  number: number;
  /** A sheet's name. */
  name?: string;
}

export interface DocumentInfo {
  location: string;
  id?: string;
  title: string;
  type: DocumentType;
  /** The id of the source that holds it. */
  source: number;
  /** Milliseconds since 1970; 0 when unknown. */
  modified: number;
  size: number;
}

/** A stretch of a document's stored text. Long texts come in parts, so that any of them opens at once. */
export interface Preview extends DocumentInfo {
  author?: string;
  /** When a web page was fetched. */
  crawled?: number;
  words: number;
  /** Lines of the text that are headings. */
  headings: string[];
  sectionNames?: string[];
  /** Counted from 0. */
  part: number;
  /** How many hits each part holds; its length is the number of parts. */
  hitsByPart: number[];
  /** Where this part starts. */
  place?: Place;
  text: string;
  marks: Mark[];
}

export interface Insights {
  summary: string;
  keyPhrases: string[];
}

export interface PageImage {
  /** A `data:` URL: PNG for a PDF's page, and a picture in its own format. */
  url: string;
  width: number;
  height: number;
  pageCount: number;
  /** Where the hits are, as fractions of the page's size. */
  boxes: { x: number; y: number; width: number; height: number }[];
}
