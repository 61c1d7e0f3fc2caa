import { LIMITS } from '../limits.ts';
import { tooLarge } from '../problems.ts';
import { memorySource, type Source } from '../source.ts';
import type { Context, Member, Reading } from '../types.ts';

/** A body's own lines may start with "From " too, so an envelope needs a full date, or a header after it. */
const ENVELOPE = /^From (?:\S+ +\w{3} \w{3} +\d+ [\d:]+ .*\d{4}\r?\n|(?:.*\d:\d\d.*|-? ?)\r?\n(?=[!-9;-~]+:))/;
/** Enough to hold an envelope line and the name of the header after it. */
const LOOK_AHEAD = 1024;
const MOZILLA_STATUS = /^X-Mozilla-Status: ([\da-f]{4})/im;
const EXPUNGED = 0x8;

/** The stream in pieces, with `undefined` in place of each envelope line. */
async function* pieces(source: Source, context: Context): AsyncIterable<Buffer | undefined> {
  // The line feed lets the first envelope be found like the others.
  let buffer: Buffer = Buffer.from('\n');
  function* cut(end: number): Iterable<Buffer | undefined> {
    let start = 0;
    for (let at = buffer.indexOf('\nFrom '); at >= 0 && at < end; at = buffer.indexOf('\nFrom ', at + 1)) {
      const envelope = buffer.toString('latin1', at + 1, at + LOOK_AHEAD).match(ENVELOPE);
      if (!envelope) continue;
      yield buffer.subarray(start, at);
      yield undefined;
      start = at + 1 + envelope[0].length;
    }
    if (start < end) yield buffer.subarray(start, end);
    buffer = buffer.subarray(Math.max(start, end));
  }
  for await (const chunk of source.chunks()) {
    context.heartbeat?.();
    buffer = Buffer.concat([buffer, chunk]);
    yield* cut(buffer.length - LOOK_AHEAD);
  }
  yield* cut(buffer.length);
  yield undefined;
}

function unescaped(message: Buffer): Buffer {
  if (!message.includes('>From ')) return message;
  return Buffer.from(message.toString('latin1').replace(/\n>(>*From )/g, '\n$1'), 'latin1');
}

/** Thunderbird keeps a deleted message in the file until the folder is compacted. */
function isDeleted(head: string): boolean {
  return (Number.parseInt(head.split(/\n\r?\n/)[0].match(MOZILLA_STATUS)?.[1] ?? '0', 16) & EXPUNGED) !== 0;
}

async function* messages(source: Source, context: Context): AsyncIterable<Member> {
  let parts: Buffer[] = [];
  let size = 0;
  let count = 0;
  for await (const piece of pieces(source, context)) {
    if (piece) {
      size += piece.length;
      if (size <= LIMITS.fileBytes) parts.push(piece);
      continue;
    }
    const [message, length] = [parts, size];
    parts = [];
    size = 0;
    const head = Buffer.concat(message, Math.min(length, LOOK_AHEAD)).toString('latin1');
    if (head.trim() === '') continue;
    const path = `${++count}.eml`;
    const open = (name: string): Source => {
      if (length > LIMITS.fileBytes) throw tooLarge(LIMITS.fileBytes);
      return memorySource({ name }, unescaped(Buffer.concat(message)));
    };
    if (!isDeleted(head)) yield { path, size: length, unnamed: true, open };
  }
}

export function read(source: Source, context: Context): Reading {
  return { members: messages(source, context) };
}
