import { type Lexer, Token, Unsupported } from './lexer.ts';
import { type Dictionary, expectDictionary, expectNumber, parseValue, type Value } from './objects.ts';

/** An offset in the file; for an object inside an object stream, minus that stream's id; 0 for a deleted one. */
export type Places = Map<number, number>;

const Entry = { inFile: 1, inStream: 2 } as const;
const Filter = { none: 0, up: 2 } as const;

/** Newer sections are read first, so a place that is already known stays. */
function place(places: Places, id: number, where: number): void {
  if (!places.has(id)) places.set(id, where);
}

/** Reads a classic table, from after its `xref`, and returns the trailer (ISO 32000, 7.5.4). */
export function readTable(lexer: Lexer, places: Places): Dictionary {
  const number = (): number => {
    if (lexer.next() !== Token.number) throw new Unsupported('a broken table');
    return lexer.number;
  };
  while (lexer.next() === Token.number) {
    const first = lexer.number;
    for (let index = 0, count = number(); index < count; index++) {
      const offset = number();
      number();
      lexer.next();
      place(places, first + index, lexer.text === 'n' ? offset : 0);
    }
  }
  const trailer = expectDictionary(parseValue(lexer));
  if (trailer.has('XRefStm')) for (const [id, where] of places) if (where === 0) places.delete(id);
  return trailer;
}

/** Undoes the PNG prediction that these streams use: each row is stored as its difference from the one above. */
function withoutPrediction(data: Buffer, width: number): Buffer {
  const rows = Buffer.alloc(Math.floor(data.length / (width + 1)) * width);
  for (let to = 0, from = 0; to < rows.length; ) {
    const filter = data[from++];
    if (filter !== Filter.none && filter !== Filter.up) throw new Unsupported('a rare predictor');
    for (const end = to + width; to < end; to++)
      rows[to] = data[from++] + (filter && to >= width ? rows[to - width] : 0);
  }
  return rows;
}

/** Reads a cross-reference stream: rows of a kind, a place and an index, in fields of stated widths (7.5.8). */
export function readStream(stream: Dictionary, data: Buffer, places: Places): void {
  const [kindBytes, placeBytes, indexBytes] = (stream.get('W') as Value[]).map(expectNumber);
  const width = kindBytes + placeBytes + indexBytes;
  if (!(placeBytes >= 1 && kindBytes >= 0 && indexBytes >= 0)) throw new Unsupported('empty rows');
  const rows = stream.has('DecodeParms') ? withoutPrediction(data, width) : data;
  const runs = ((stream.get('Index') as Value[]) ?? [0, stream.get('Size')]).map(expectNumber);
  for (let run = 0, at = 0; run < runs.length; run += 2) {
    for (let index = 0; index < runs[run + 1]; index++, at += width) {
      const kind = kindBytes ? rows.readUIntBE(at, kindBytes) : Entry.inFile;
      const where = rows.readUIntBE(at + kindBytes, placeBytes);
      place(places, runs[run] + index, kind === Entry.inFile ? where : kind === Entry.inStream ? -where : 0);
    }
  }
}
