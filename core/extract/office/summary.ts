import { decodeCodePage } from '../decode.ts';
import { oneLine } from '../tidy.ts';
import type { Reading } from '../types.ts';

const Property = { codePage: 1, title: 2, author: 4, comments: 6, created: 12, saved: 13 } as const;
const WIDE_STRING = 0x1f;
const FIRST_SET_OFFSET = 44;
const MILLISECONDS_FROM_1601_TO_1970 = 11_644_473_600_000;

export type Summary = Pick<Reading, 'title' | 'author' | 'date' | 'summary'> & { codePage?: number };

/** Windows counts time in tenths of a microsecond since 1601. */
export function readFileTime(bytes: Buffer, at: number): number | undefined {
  const date = Number(bytes.readBigUInt64LE(at) / 10_000n) - MILLISECONDS_FROM_1601_TO_1970;
  return date > 0 ? date : undefined;
}

/**
 * Reads the SummaryInformation stream (MS-OLEPS).
 *
 *   set:      size u32, count u32, then count x (id u32, offset u32)
 *   property: type u32, then its value; a string is length u32, characters
 */
function parse(stream: Buffer): Summary {
  const set = stream.subarray(stream.readUInt32LE(FIRST_SET_OFFSET));
  const offsets = new Map<number, number>();
  for (let index = 0; index < set.readUInt32LE(4); index++) {
    offsets.set(set.readUInt32LE(8 + index * 8), set.readUInt32LE(12 + index * 8));
  }
  const value = <Value>(id: number, read: (at: number) => Value): Value | undefined =>
    offsets.has(id) ? read((offsets.get(id) as number) + 4) : undefined;
  const codePage = value(Property.codePage, (at) => set.readUInt16LE(at));
  const string = (at: number): string | undefined => {
    const wide = set.readUInt16LE(at - 4) === WIDE_STRING;
    const bytes = set.subarray(at + 4, at + 4 + set.readUInt32LE(at) * (wide ? 2 : 1));
    return oneLine(decodeCodePage(bytes, wide ? 1200 : (codePage ?? 1252)).split('\0')[0]);
  };
  const time = (at: number): number | undefined => readFileTime(set, at);
  return {
    codePage,
    title: value(Property.title, string),
    author: value(Property.author, string),
    summary: value(Property.comments, string),
    date: value(Property.saved, time) ?? value(Property.created, time),
  };
}

export function readSummary(stream: Buffer | undefined): Summary {
  try {
    return stream ? parse(stream) : {};
  } catch {
    // Office opens a document whose properties are broken, and its text is whole.
    return {};
  }
}
