// What a hit shows of a document, uncompressed, in groups of GROUP_SIZE documents:
//   varint     the length in bytes of all that follows
//   varint     how many bytes the location starts with from the group's first location
//   3 varints  in UTF-16 units, the lengths of the location, the id << 1 | it is the location's end, and the title
//   UTF-8      the rest of the location, the id unless it is the location's end, the title and the name
import { isAscii } from '../../text/fold.ts';
import { type ByteReader, ByteWriter } from '../bytes.ts';
import type { Column, ColumnWriter } from './columns.ts';
import type { Mirror } from './mirror.ts';

const GROUP_SHIFT = 4;
const GROUP_SIZE = 1 << GROUP_SHIFT;

export interface Label {
  location: string;
  id: string;
  /** The document's own title; may be empty. */
  title: string;
  name: string;
}

const FNV_START = 0x811c9dc5 | 0;

function hashOn(state: number, text: string, from: number, to: number): number {
  let hash = state;
  for (let i = from; i < to; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/** 30 bits of FNV-1a. It finds a location in a column, and orders equal scores the same way in any index. */
export function hashLocation(location: string): number {
  return hashOn(FNV_START, location, 0, location.length) >>> 2;
}

export class LabelWriter {
  readonly out = new ByteWriter();

  private readonly joined = new ByteWriter();
  private count = 0;
  private first = '';
  private firstIsAscii = true;
  /** A start that `first` has in common with the last location. It is neither compared nor hashed again. */
  private common = '';
  private commonHash = FNV_START;

  constructor(private readonly groupStarts: ColumnWriter) {}

  /** Gives the location's hash. */
  add({ location, id, title, name }: Label): number {
    const { out, joined } = this;
    // `startsWith` goes a character at a time, and takes ten times as long.
    const known = location.slice(0, this.common.length) === this.common ? this.common.length : 0;
    let shared = known;
    const limit = Math.min(location.length, this.first.length);
    while (shared < limit && location.charCodeAt(shared) === this.first.charCodeAt(shared)) shared++;
    const splitsPair = shared > 0 && (location.charCodeAt(shared - 1) & 0xfc00) === 0xd800;
    if (splitsPair) shared--;
    if (known === 0) {
      this.common = location.slice(0, shared);
      this.commonHash = hashOn(FNV_START, location, 0, shared);
    }
    if (this.count++ % GROUP_SIZE === 0) {
      this.groupStarts.push(out.length);
      this.first = location;
      this.firstIsAscii = isAscii(location);
      shared = 0;
    }
    const endsInId = location.endsWith(id);
    joined.length = 0;
    joined.varint(this.firstIsAscii ? shared : Buffer.byteLength(location.slice(0, shared)));
    joined.varint(location.length);
    joined.varint((id.length << 1) | (endsInId ? 1 : 0));
    joined.varint(title.length);
    joined.appendUtf8(location.slice(shared));
    if (!endsInId) joined.appendUtf8(id);
    joined.appendUtf8(title);
    joined.appendUtf8(name);
    out.varint(joined.length);
    out.appendRange(joined.bytes, 0, joined.length);
    return hashOn(this.commonHash, location, this.common.length, location.length) >>> 2;
  }
}

/** A label's bytes are put together here, to become a string in one step. */
const whole = new ByteWriter();

/** Where the location of the label at the reader starts. */
function locationStart(reader: ByteReader): number {
  const { at } = reader;
  for (let i = 0; i < 5; i++) reader.varint();
  const start = reader.at;
  reader.at = at;
  return start;
}

function readLabel(reader: ByteReader, firstLocation: number): Label {
  const { bytes } = reader;
  const length = reader.varint();
  const end = Math.min(reader.at + length, bytes.length);
  const shared = Math.min(reader.varint(), end - firstLocation);
  const locationEnd = reader.varint();
  const idField = reader.varint();
  const idStart = idField & 1 ? locationEnd - (idField >> 1) : locationEnd;
  const titleStart = idStart + (idField >> 1);
  const nameStart = titleStart + reader.varint();
  whole.length = 0;
  whole.appendRange(bytes, firstLocation, firstLocation + shared);
  whole.appendRange(bytes, reader.at, end);
  reader.at = end;
  const text = whole.bytes.toString(undefined, 0, whole.length);
  return {
    location: text.slice(0, locationEnd),
    id: text.slice(idStart, titleStart),
    title: text.slice(titleStart, nameStart),
    name: text.slice(nameStart),
  };
}

export class Labels {
  constructor(
    private readonly segment: { mirror: Mirror },
    private readonly start: number,
    private readonly groupStarts: Column,
    private readonly documents: number,
  ) {}

  get(doc: number): Label {
    const reader = this.group(doc >> GROUP_SHIFT);
    const first = locationStart(reader);
    for (let i = doc & (GROUP_SIZE - 1); i > 0; i--) {
      const length = reader.varint();
      reader.at += length;
    }
    return readLabel(reader, first);
  }

  /** `from` must start a group. */
  range(from = 0, to = this.documents): Label[] {
    const labels: Label[] = [];
    for (let doc = from, end = Math.min(to, this.documents); doc < end; ) {
      const reader = this.group(doc >> GROUP_SHIFT);
      const first = locationStart(reader);
      do labels.push(readLabel(reader, first));
      while (++doc < end && doc % GROUP_SIZE !== 0);
    }
    return labels;
  }

  private group(group: number): ByteReader {
    const { start } = this;
    return this.segment.mirror.readerAt(start + this.groupStarts.get(group), start + this.groupStarts.get(group + 1));
  }
}
