import { type ByteWriter, MAX_VARINT_BYTES, putVarint } from '../bytes.ts';
import {
  BITMAP_BYTES,
  CODE_BITS,
  CODE_MASK,
  DENSE_WINDOW,
  HEAD_BYTES,
  LONG_LIST,
  MAX_WINDOWS,
  SKIP_POSTINGS,
  SKIP_SHIFT,
  skipTableBytes,
  WINDOW_ENTRY_BYTES,
  WINDOW_MASK,
  WINDOW_SHIFT,
  windowBytes,
  windowStart,
} from './layout.ts';
import { PeakWriter } from './peaks.ts';

const NO_LENGTH = 256;
const WINDOW_OF_POSTING = WINDOW_SHIFT + CODE_BITS;
const MAX_DIRECTORY_BYTES = HEAD_BYTES + MAX_WINDOWS * WINDOW_ENTRY_BYTES;
const peaks = new PeakWriter();
const shortestByCode = new Int32Array(CODE_MASK + 1);
const windowEnds = new Int32Array(MAX_WINDOWS);

/** Writes postings, each `document << CODE_BITS | count code`, in rising order. */
export function writePostings(out: ByteWriter, postings: Int32Array, count: number, lengths: Uint8Array): void {
  if (count < LONG_LIST) {
    writeShort(out, postings, count);
    return;
  }
  const windows = writeDirectory(out, postings, count, lengths);

  for (let i = 0, from = 0; i < windows; from = windowEnds[i++]) writeWindow(out, postings, from, windowEnds[i]);
}

function writeShort(out: ByteWriter, postings: Int32Array, count: number): void {
  out.reserve(count * (MAX_VARINT_BYTES + 1));
  const { bytes } = out;
  let at = out.length;
  let previous = 0;
  for (let i = 0; i < count; i++) {
    const doc = postings[i] >> CODE_BITS;
    const code = postings[i] & CODE_MASK;
    at = putVarint(bytes, at, ((doc - previous) << 1) | (code > 1 ? 1 : 0));
    if (code > 1) bytes[at++] = code;
    previous = doc;
  }
  out.length = at;
}

function writeDirectory(out: ByteWriter, postings: Int32Array, count: number, lengths: Uint8Array): number {
  out.reserve(MAX_DIRECTORY_BYTES);
  const { bytes } = out;
  let at = out.length + HEAD_BYTES;
  let windows = 0;
  for (let from = 0, to = 0; from < count; from = to) {
    const window = postings[from] >> WINDOW_OF_POSTING;
    for (let code = 1; code <= CODE_MASK; code++) shortestByCode[code] = NO_LENGTH;
    for (; to < count && postings[to] >> WINDOW_OF_POSTING === window; to++) {
      const length = lengths[postings[to] >> CODE_BITS];
      const code = postings[to] & CODE_MASK;
      if (length < shortestByCode[code]) shortestByCode[code] = length;
    }
    windowEnds[windows++] = to;
    let shortest = NO_LENGTH;
    for (let code = CODE_MASK; code > 0; code--) {
      if (shortestByCode[code] >= shortest) continue;
      shortest = shortestByCode[code];
      peaks.add(window, code, shortest);
    }
    bytes[at++] = window;
    bytes[at++] = shortest;
    bytes[at++] = to - from;
    bytes[at++] = (to - from) >> 8;
  }
  const head = out.length;
  bytes[head] = windows;
  out.length = at;
  peaks.writeTo(out);
  out.bytes.writeUInt16LE(out.length - at, head + 1);
  return windows;
}

function writeWindow(out: ByteWriter, postings: Int32Array, from: number, to: number): void {
  const size = windowBytes(to - from);
  out.padTo(windowStart(out.length, to - from));
  out.reserve(size);
  const { bytes, length: start } = out;
  out.length += size;
  if (to - from < DENSE_WINDOW) {
    for (let i = from, at = start; i < to; i++, at += 2) {
      bytes[at] = postings[i];
      bytes[at + 1] = postings[i] >> 8;
    }
    return;
  }
  bytes.fill(0, start, start + size);
  for (let i = from; i < to; i++) {
    const slot = (postings[i] >> CODE_BITS) & WINDOW_MASK;
    const rank = i - from;
    bytes[start + (slot >> 3)] |= 1 << (slot & 7);
    bytes[start + BITMAP_BYTES + (rank >> 1)] |= (postings[i] & CODE_MASK) << ((rank & 1) * CODE_BITS);
  }
}

/** Writes a word's positions. Those of posting `i` end at `ends[i]`; the first posting's start at `from`. */
export function writePositions(
  out: ByteWriter,
  positions: Int32Array,
  from: number,
  ends: Int32Array,
  count: number,
): void {
  const table = out.length;
  const first = table + skipTableBytes(count);
  out.reserve(first - table + (ends[count - 1] - from + count) * MAX_VARINT_BYTES);
  const { bytes } = out;
  let at = first;
  for (let posting = 0, i = from; posting < count; i = ends[posting++]) {
    if (posting > 0 && posting % SKIP_POSTINGS === 0) {
      const entry = table + ((posting >> SKIP_SHIFT) - 1) * 4;
      for (let byte = 0; byte < 4; byte++) bytes[entry + byte] = (at - first) >> (byte * 8);
    }
    const end = ends[posting];
    at = putVarint(bytes, at, (positions[i] << 1) | (end - i > 1 ? 1 : 0));
    if (end - i > 1) at = putGaps(bytes, at, positions, i + 1, end);
    out.length = at;
  }
}

/** The gaps nearly always take under 128 bytes, so this leaves one byte for their length and moves them if not. */
function putGaps(bytes: Buffer, lengthAt: number, positions: Int32Array, from: number, to: number): number {
  let at = lengthAt + 1;
  for (let i = from; i < to; i++) at = putVarint(bytes, at, positions[i] - positions[i - 1]);
  const length = at - lengthAt - 1;
  const extra = ((31 - Math.clz32(length)) / 7) | 0;
  if (extra > 0) bytes.copyWithin(lengthAt + 1 + extra, lengthAt + 1, at);
  putVarint(bytes, lengthAt, length);
  return at + extra;
}
