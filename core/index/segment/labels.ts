// What a hit shows of a document, uncompressed, in groups of GROUP_SIZE documents:
//   varint   how many UTF-16 units of the location are those of the group's first location
//   varint   the byte length of what follows: the rest of the location, id, title and name, in UTF-8
//   3 varints  the lengths of the first three, in UTF-16 units; the id's << 1 | it is left out, as the location's end
import { type ByteReader, ByteWriter } from '../bytes.ts';
import type { Column } from './columns.ts';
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
  readonly groupStarts: number[] = [];
  private readonly joined = new ByteWriter();
  private count = 0;
  private first = '';
  /** A start that `first` has in common with the last location. It is neither compared nor hashed again. */
  private common = '';
  private commonHash = FNV_START;

  /** Gives the location's hash. */
  add({ location, id, title, name }: Label): number {
    const { out, joined } = this;
    const known = location.startsWith(this.common) ? this.common.length : 0;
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
      shared = 0;
    }
    joined.length = 0;
    joined.appendUtf8(location.slice(shared));
    const endsInId = location.endsWith(id);
    if (!endsInId) joined.appendUtf8(id);
    joined.appendUtf8(title);
    joined.appendUtf8(name);
    out.varint(shared);
    out.varint(joined.length);
    out.varint(location.length - shared);
    out.varint((id.length << 1) | (endsInId ? 1 : 0));
    out.varint(title.length);
    out.appendRange(joined.bytes, 0, joined.length);
    return hashOn(this.commonHash, location, this.common.length, location.length) >>> 2;
  }
}

function readLabel(reader: ByteReader, firstLocation: string): Label {
  const shared = reader.varint();
  const bytes = reader.varint();
  const idStart = reader.varint();
  const idField = reader.varint();
  const titleStart = idField & 1 ? idStart : idStart + (idField >> 1);
  const nameStart = titleStart + reader.varint();
  const joined = reader.text(bytes);
  const location = firstLocation.slice(0, shared) + joined.slice(0, idStart);
  const ending =
    idField >> 1 <= idStart ? joined.slice(idStart - (idField >> 1), idStart) : location.slice(-(idField >> 1));
  return {
    location,
    id: idField & 1 ? ending : joined.slice(idStart, titleStart),
    title: joined.slice(titleStart, nameStart),
    name: joined.slice(nameStart),
  };
}

function skipLabel(reader: ByteReader): void {
  reader.varint();
  const bytes = reader.varint();
  for (let i = 0; i < 3; i++) reader.varint();
  reader.at += bytes;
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
    const first = readLabel(reader, '');
    if (doc % GROUP_SIZE === 0) return first;
    for (let i = 1; i < doc % GROUP_SIZE; i++) skipLabel(reader);
    return readLabel(reader, first.location);
  }

  all(): Label[] {
    const labels: Label[] = [];
    for (let group = 0; labels.length < this.documents; group++) {
      const reader = this.group(group);
      const first = readLabel(reader, '');
      const end = Math.min(this.documents, labels.length + GROUP_SIZE);
      labels.push(first);
      while (labels.length < end) labels.push(readLabel(reader, first.location));
    }
    return labels;
  }

  private group(group: number): ByteReader {
    const { start } = this;
    return this.segment.mirror.readerAt(start + this.groupStarts.get(group), start + this.groupStarts.get(group + 1));
  }
}
