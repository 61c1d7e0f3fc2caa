// What a hit shows of a document, uncompressed, in groups of GROUP_SIZE documents:
//   varint     the length in bytes of all that follows
//   varint     how many bytes the location starts with from the group's first location
//   3 varints  in UTF-16 units, the lengths of the location, the id << 1 | it is the location's end, and the title
//   UTF-8      the rest of the location, the id unless it is the location's end, the title and the name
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

/** 30 bits of FNV-1a. It finds a location in a column, and orders equal scores the same way in any index. */
export function hashLocation(location: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < location.length; i++) hash = Math.imul(hash ^ location.charCodeAt(i), 0x01000193);
  return hash >>> 2;
}

function sharedStart({ bytes: a, length }: ByteWriter, { bytes: b, length: other }: ByteWriter): number {
  let shared = 0;
  for (const limit = Math.min(length, other); shared < limit && a[shared] === b[shared]; ) shared++;
  return shared;
}

export class LabelWriter {
  readonly out = new ByteWriter();
  private count = 0;
  /** In UTF-8, the group's first location and the one being added. */
  private readonly first = new ByteWriter();
  private readonly own = new ByteWriter();
  private readonly joined = new ByteWriter();

  constructor(private readonly groupStarts: ColumnWriter) {}

  add({ location, id, title, name }: Label): void {
    const { out, joined, first, own } = this;
    own.length = 0;
    own.reserve(location.length * 3);
    own.length = own.bytes.write(location);
    const startsGroup = this.count++ % GROUP_SIZE === 0;
    const shared = startsGroup ? 0 : sharedStart(own, first);
    if (startsGroup) {
      this.groupStarts.push(out.length);
      first.length = 0;
      first.append(own.view());
    }
    const endsInId = location.endsWith(id);
    joined.length = 0;
    joined.varint(shared);
    joined.varint(location.length);
    joined.varint((id.length << 1) | (endsInId ? 1 : 0));
    joined.varint(title.length);
    joined.appendRange(own.bytes, shared, own.length);
    if (!endsInId) joined.appendUtf8(id);
    joined.appendUtf8(title);
    joined.appendUtf8(name);
    out.varint(joined.length);
    out.appendRange(joined.bytes, 0, joined.length);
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
