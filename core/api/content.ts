import type { DocumentType, Unit } from './documents.ts';

/** What a reader finds in a file, page, message or record. */
export interface Content {
  type: DocumentType;
  /** A string, or UTF-8 bytes. A form feed ends each page, slide, sheet or chapter. */
  text: string | Uint8Array;
  /** The document's own title, where it has one. */
  title?: string;
  author?: string;
  /** The document's own date, in milliseconds since 1970. */
  date?: number;
  /** How a snippet names its place; absent where that would mean nothing, as in a web page. */
  unit?: Unit;
  sectionNames?: string[];
  /** Lines of the text that are headings. */
  headings?: string[];
  /** The document's own description of itself. */
  summary?: string;
}
