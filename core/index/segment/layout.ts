// A segment is a run of sections, each starting at a multiple of 8 bytes, then a JSON header that says where they
// are, then the header's length as a u32. Numbers are little-endian.
import { ByteWriter } from '../bytes.ts';

export type Span = [start: number, end: number];

export interface ColumnLayout {
  span: Span;
  min: number;
  max: number;
  count: number;
}

export interface DictionaryLayout {
  blocks: Span;
  /** The first key of each block, and for each block a pair of u32: where that key and the block start. */
  firstKeys: Span;
  starts: Span;
  postings: Span;
  positions: Span;
}

export const COLUMN_NAMES = [
  // A row a document.
  'item',
  'source',
  'type',
  'unit',
  'language',
  'extension',
  'modified',
  'size',
  'words',
  'locationHash',
  'textHash',
  'textStart',
  'detailBytes',
  // A row for each place in a long text where reading can start.
  'checkpointDoc',
  'checkpointWord',
  'checkpointByte',
  'checkpointBreaks',
  // A row a block of text: how it is packed, and where it ends before and after that.
  'blockPacking',
  'blockTextEnd',
  'blockEnd',
  // A row for each group of labels, and one for their end.
  'labelStart',
] as const;

export type ColumnName = (typeof COLUMN_NAMES)[number];

/**
 * `words` holds every form with its positions, `stems` their stems, `head` both for names and titles, and `prefixes`
 * the letters that many forms start with.
 */
export type DictionaryName = 'words' | 'stems' | 'head' | 'prefixes';

export interface SegmentHeader {
  languages: number[];
  /** JSON: the strings that the `extension` column numbers. */
  extensions: Span;
  labels: Span;
  /** The last section. */
  text: Span;
  textBytes: number;
  /** One length code a document, for all its words and for its head. */
  lengths: Span;
  headLengths: Span;
  columns: Record<ColumnName, ColumnLayout>;
  dictionaries: Record<DictionaryName, DictionaryLayout>;
}

/** Lays sections end to end. They are copied only at the end, so they must not change before then. */
export class SectionWriter {
  private readonly sections: { start: number; bytes: Uint8Array }[] = [];
  private length = 0;

  add(view: ArrayBufferView | ByteWriter): Span {
    const source = view instanceof ByteWriter ? view.view() : view;
    const start = (this.length + 7) & ~7;
    this.sections.push({ start, bytes: new Uint8Array(source.buffer, source.byteOffset, source.byteLength) });
    this.length = start + source.byteLength;
    return [start, this.length];
  }

  /** Gives the segment's bytes, in `room` or else in shared memory of their own, so that other threads can read them. */
  finish(header: SegmentHeader, room: SharedArrayBuffer): Buffer {
    const [start, end] = this.add(Buffer.from(JSON.stringify(header)));
    const size = end + 4;
    const bytes = Buffer.from(room.byteLength >= size ? room : new SharedArrayBuffer(size), 0, size);
    let written = 0;
    for (const section of this.sections) {
      bytes.fill(0, written, section.start);
      bytes.set(section.bytes, section.start);
      written = section.start + section.bytes.length;
    }
    bytes.writeUInt32LE(end - start, end);
    return bytes;
  }
}
