import { decodeCodePage } from '../decode.ts';
import { LIMITS } from '../limits.ts';
import type { Compound } from '../office/compound.ts';
import { deletedRanges, type Range } from '../office/revisions.ts';
import { damaged, locked } from '../problems.ts';
import { tidy } from '../tidy.ts';
import type { Reading } from '../types.ts';

/** Offsets in the file information block that starts the WordDocument stream (MS-DOC 2.5). */
const Fib = {
  version: 0x02,
  flags: 0x0a,
  textStart: 0x18,
  textEnd: 0x1c,
  runs: 0xfa,
  pieces: 0x1a2,
  oldPieces: 0x160,
} as const;
const Flag = { fastSaved: 0x4, encrypted: 0x100, secondTable: 0x200 } as const;
const WORD_97 = 0xc0;
const ONE_BYTE_PIECE = 0x4000_0000;
const FORMATTING_BLOCK = 1;

/** A run of text in the WordDocument stream. */
interface Piece extends Range {
  codePage: number;
}

/**
 * The piece table lists the body, notes, headers, comments and text boxes in reading order.
 *
 *   (1 u8, size u16, formatting)*, 2 u8, size u32, (n + 1) x position u32, n x (flags u16, offset u32, formatting u16)
 */
function pieceTable(table: Buffer, oldCodePage?: number): Piece[] {
  let at = 0;
  while (table[at] === FORMATTING_BLOCK) at += 3 + table.readUInt16LE(at + 1);
  const count = (table.readUInt32LE(at + 1) - 4) / 12;
  const list = table.subarray(at + 5);
  const pieces: Piece[] = [];
  for (let index = 0; index < count; index++) {
    const length = list.readUInt32LE(index * 4 + 4) - list.readUInt32LE(index * 4);
    const offset = list.readUInt32LE((count + 1) * 4 + index * 8 + 2);
    const narrow = (offset & ONE_BYTE_PIECE) !== 0;
    const start = narrow ? (offset - ONE_BYTE_PIECE) >>> 1 : offset;
    const codePage = oldCodePage ?? (narrow ? 1252 : 1200);
    pieces.push({ start, end: start + length * (codePage === 1200 ? 2 : 1), codePage });
  }
  return pieces;
}

function textOf(stream: Buffer, pieces: Piece[], deleted: Range[]): string {
  const total = pieces.reduce((sum, { start, end }) => sum + Math.abs(end - start), 0);
  if (total > Math.min(2 * stream.length, LIMITS.fileBytes)) throw damaged();
  // Zeros are dropped with the other control codes.
  const kept = deleted.length > 0 ? Buffer.from(stream) : stream;
  for (const { start, end } of deleted) kept.subarray(start, end).fill(0);
  return pieces.map(({ start, end, codePage }) => decodeCodePage(kept.subarray(start, end), codePage)).join('');
}

/** A field is `\x13 code \x14 result \x15`, and either part may hold more fields. */
function withoutFieldCodes(text: string): string {
  const inCode: boolean[] = [];
  let codes = 0;
  let kept = '';
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they mark the fields
  for (const part of text.split(/([\x13-\x15])/)) {
    if (part === '\x13') {
      inCode.push(true);
      codes++;
    } else if (part === '\x14' || part === '\x15') {
      if (inCode.pop()) codes--;
      if (part === '\x14') inCode.push(false);
    } else if (codes === 0) kept += part;
  }
  return kept;
}

export function read(file: Compound, codePage: number): Reading {
  const stream = file.stream('WordDocument') as Buffer;
  const flags = stream.readUInt16LE(Fib.flags);
  if (flags & Flag.encrypted) throw locked();
  const block = (from: Buffer, field: number): Buffer =>
    from.subarray(stream.readUInt32LE(field)).subarray(0, stream.readUInt32LE(field + 4));

  let text: string;
  if (stream.readUInt16LE(Fib.version) >= WORD_97) {
    const table = file.stream(flags & Flag.secondTable ? '1Table' : '0Table');
    if (!table) throw damaged();
    text = textOf(stream, pieceTable(block(table, Fib.pieces)), deletedRanges(stream, block(table, Fib.runs)));
  } else {
    const whole = { start: stream.readUInt32LE(Fib.textStart), end: stream.readUInt32LE(Fib.textEnd), codePage };
    text = textOf(stream, flags & Flag.fastSaved ? pieceTable(block(stream, Fib.oldPieces), codePage) : [whole], []);
  }
  // 7 ends a cell, and a second one its row; 14 breaks a column; 30 is a hyphen that does not break.
  const spaced = withoutFieldCodes(text).replaceAll('\x07\x07', '\n').replaceAll('\x07', '\t');
  return { text: tidy(spaced.replaceAll('\x0e', '\n').replaceAll('\x1e', '-')) };
}
