import { closeSync } from 'node:fs';
import type { Content } from '../api/content.ts';
import { decode, isPlainUtf8, isWide, withoutBom } from './decode.ts';
import { formatSize, LIMITS, MEGABYTE } from './limits.ts';
import { openRegularFile, readAt } from './source.ts';
import { oneLine, parseDate, plainLines } from './tidy.ts';

export interface JsonRecord extends Content {
  /** From `_id` or `id`; failing those, the line's number. */
  id: string;
  text: string;
  url?: string;
  /** The line's length. */
  size: number;
  problem?: undefined;
}

export interface BadLine {
  /** Counted from 1, from the start of the file. */
  line: number;
  /** Names the line. */
  problem: string;
}

/** Covers the lines that start at or after `start` and before `end`, so ranges may be cut at any byte. */
export interface ByteRange {
  start: number;
  end: number;
}

const BLOCK_BYTES = MEGABYTE;
const STRING_BYTES = 32 << 10;
const LINE_FEED = 10;
const QUOTE = 34;

/** Reads JSON Lines, a document a line. Throws only when the file itself cannot be read. */
export function* readRecords(path: string, range?: ByteRange): Iterable<JsonRecord | BadLine> {
  const { descriptor, size } = openRegularFile(path);
  try {
    const wide = wideEncoding(descriptor);
    // UTF-16 cannot be cut at any byte, so the first range takes all of it.
    if (wide && range?.start) return;
    const start = range?.start ? nextLineStart(descriptor, range.start - 1) : 0;
    const end = range && range.end < size && !wide ? nextLineStart(descriptor, range.end - 1) : size;
    let linesBefore: number | undefined;
    let count = 0;
    // Counting the lines before the range is put off, since a clean file never needs it.
    const lineNumber = (): number => {
      linesBefore ??= countLines(descriptor, start);
      return linesBefore + count;
    };
    for (const block of wide ? wideBlocks(descriptor, wide) : blocks(descriptor, start, end)) {
      if (block === undefined) {
        count++;
        yield badLine(lineNumber(), `is longer than the limit of ${formatSize(LIMITS.textBytes)}`);
        continue;
      }
      const lines = block.split(block.includes('\n') ? '\n' : '\r');
      if (lines.at(-1) === '') lines.pop();
      for (const line of lines) {
        count++;
        const trimmed = line.trim();
        if (trimmed) yield parseRecord(trimmed, lineNumber);
      }
    }
  } finally {
    closeSync(descriptor);
  }
}

function badLine(line: number, fault: string): BadLine {
  return { line, problem: `Line ${line} ${fault}.` };
}

function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(textOf).join('\n');
  return typeof value === 'number' ? String(value) : undefined;
}

function parseRecord(line: string, lineNumber: () => number): JsonRecord | BadLine {
  let fields: Record<string, unknown> | null;
  try {
    fields = JSON.parse(line);
  } catch {
    return badLine(lineNumber(), 'is not valid JSON');
  }
  const text = textOf(fields?.text);
  const title = textOf(fields?.title);
  if (!fields || (text ?? title) === undefined) return badLine(lineNumber(), 'is not an object with "text" or "title"');
  const record: JsonRecord = {
    type: 'record',
    id: idOf(fields._id ?? fields.id, line) || String(lineNumber()),
    title: title ? oneLine(title) : undefined,
    text: plainLines(text ?? ''),
    size: line.length,
  };
  if (fields.url) record.url = textOf(fields.url);
  if (fields.author) record.author = oneLine(textOf(fields.author));
  const date = fields.date ?? fields.modified;
  if (date) record.date = dateOf(date);
  return record;
}

/** A number is a year, seconds or milliseconds, which its size tells apart for any date after 1973. */
function dateOf(value: unknown): number | undefined {
  if (typeof value !== 'number' || value < 10_000) return parseDate(textOf(value));
  return value < 1e11 ? value * 1000 : value;
}

function idOf(value: unknown, line: string): string | undefined {
  // Parsing rounds a long number, which would give neighbouring records one id.
  if (typeof value === 'number' && !Number.isSafeInteger(value)) {
    const written = [...line.matchAll(/"_?id"\s*:\s*([-+.\deE]+)/g)].find((match) => Number(match[1]) === value);
    if (written) return written[1];
  }
  return textOf((value as { $oid?: unknown } | null | undefined)?.$oid ?? value);
}

function wideEncoding(descriptor: number): string | undefined {
  const start = readAt(descriptor, 0, 1024);
  // No text has this many zeros in a row.
  const hole = start.indexOf(Buffer.alloc(8));
  const head = hole < 0 ? start : start.subarray(0, hole);
  if (!head.includes(0) || !isWide(head)) return undefined;
  return head[0] === 0xfe || head[0] === 0 ? 'utf-16be' : 'utf-16le';
}

/** Where the line after the one at `position` starts, or the file's end. */
function nextLineStart(descriptor: number, position: number): number {
  for (let at = position; ; ) {
    const bytes = readAt(descriptor, at, 16_384);
    const found = bytes.indexOf(LINE_FEED);
    if (found >= 0 || bytes.length === 0) return at + found + 1;
    at += bytes.length;
  }
}

function countLines(descriptor: number, end: number): number {
  let count = 0;
  for (let at = 0; at < end; at += BLOCK_BYTES) {
    const bytes = readAt(descriptor, at, Math.min(BLOCK_BYTES, end - at));
    for (let found = bytes.indexOf(LINE_FEED); found >= 0; found = bytes.indexOf(LINE_FEED, found + 1)) count++;
  }
  return count;
}

/** Runs of whole lines; undefined stands for one line that is too long. */
function* blocks(descriptor: number, start: number, end: number): Iterable<string | undefined> {
  for (let at = start; at < end; ) {
    const bytes = readAt(descriptor, at, Math.min(BLOCK_BYTES, end - at));
    if (bytes.length === 0) return;
    const whole = bytes.lastIndexOf(LINE_FEED) + 1;
    const length = whole || nextLineStart(descriptor, at) - at;
    if (length > LIMITS.textBytes) yield undefined;
    else yield* decodeLines(whole ? bytes.subarray(0, whole) : readAt(descriptor, at, length));
    at += length;
  }
}

/** Short strings are quicker to make and to drop, but an encoding is best told from all the bytes at once. */
function* decodeLines(bytes: Buffer): Iterable<string> {
  // The file is not UTF-16, so zeros are damage. As quotes they still spoil their line, but mislead no detector.
  for (let at = bytes.indexOf(0); at >= 0 && at < bytes.length; at++) bytes[at] ||= QUOTE;
  if (!isPlainUtf8(bytes)) return yield decode(bytes);
  for (let from = 0, to = 0; from < bytes.length; from = to) {
    to = bytes.indexOf(LINE_FEED, from + STRING_BYTES) + 1 || bytes.length;
    yield withoutBom(bytes.subarray(from, to)).toString();
  }
}

function* wideBlocks(descriptor: number, encoding: string): Iterable<string | undefined> {
  const decoder = new TextDecoder(encoding);
  let rest: string | undefined = '';
  for (let at = 0; ; at += BLOCK_BYTES) {
    const bytes = readAt(descriptor, at, BLOCK_BYTES);
    if (bytes.length === 0) break;
    const text = decoder.decode(bytes, { stream: true });
    const whole = text.lastIndexOf('\n') + 1;
    if (whole) {
      if (rest === undefined) yield undefined;
      yield rest === undefined ? text.slice(text.indexOf('\n') + 1, whole) : rest + text.slice(0, whole);
      rest = text.slice(whole);
    } else rest = rest === undefined || rest.length > LIMITS.textBytes ? undefined : rest + text;
  }
  yield rest;
}
