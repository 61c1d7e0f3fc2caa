import { inflateSync } from 'node:zlib';
import { MEGABYTE } from '../../limits.ts';
import { type Places, readStream, readTable } from './cross-references.ts';
import { Lexer, Token, Unsupported } from './lexer.ts';
import { Dictionary, expectDictionary, expectNumber, parseValue, Reference, type Value } from './objects.ts';

const MAX_STREAM_BYTES = 32 * MEGABYTE;
/** The work that a file may cause, in bytes read for each of its own. Real ones stay far below. */
const WORK_PER_BYTE = 100;
const STREAM_START = /\s*stream\r?\n/y;
const STREAM_END = /\s*endstream/y;

export interface Page {
  page: Dictionary;
  resources: Dictionary;
}

/** The objects of an undamaged, unencrypted PDF. */
export class PdfFile {
  readonly #bytes: Buffer;
  readonly #source: string;
  readonly #places: Places = new Map();
  readonly #objects = new Map<number, Value>();
  readonly #objectStreams = new Map<number, { source: string; starts: Map<number, number> }>();
  readonly #trailer: Dictionary;
  #allowance: number;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    this.#source = bytes.toString('latin1');
    this.#allowance = MAX_STREAM_BYTES + bytes.length * WORK_PER_BYTE;
    const end = new Lexer(this.#source, this.#source.lastIndexOf('startxref') + 'startxref'.length);
    this.#trailer = this.#readSections(expectNumber(parseValue(end)));
    if (this.#trailer.has('Encrypt')) throw new Unsupported('encryption');
  }

  /** Throws once the file has caused more work than its size explains. */
  spend(bytes: number): void {
    this.#allowance -= bytes;
    if (this.#allowance < 0) throw new Unsupported('too much work');
  }

  resolve(value: Value): Value {
    if (!(value instanceof Reference)) return value;
    if (this.#objects.has(value.id)) return this.#objects.get(value.id);
    const object = this.peek(value);
    this.#objects.set(value.id, object);
    return object;
  }

  /** Like `resolve`, for an object that is not worth keeping. */
  peek(value: Value): Value {
    if (!(value instanceof Reference)) return value;
    const place = this.#places.get(value.id);
    if (!place) return undefined;
    return place > 0 ? this.#objectAt(place, value.id) : this.#objectIn(-place, value.id);
  }

  get(dictionary: Dictionary, key: string): Value {
    return this.resolve(dictionary.get(key));
  }

  dictionary(parent: Dictionary | undefined, key: string): Dictionary | undefined {
    const value = parent && this.get(parent, key);
    return value instanceof Dictionary ? value : undefined;
  }

  /** A single value counts as an array of one. The items are not resolved. */
  array(parent: Dictionary, key: string): Value[] {
    const value = this.get(parent, key);
    return Array.isArray(value) ? value : value === undefined ? [] : [value];
  }

  content(stream: Value): string {
    const dictionary = expectDictionary(this.resolve(stream));
    if (dictionary.has('DecodeParms')) throw new Unsupported('a predictor');
    return this.#decoded(dictionary).toString('latin1');
  }

  /** In reading order. */
  pages(): Page[] {
    const pages: Page[] = [];
    const seen = new Set<Dictionary>();
    const visit = (node: Dictionary, inherited: Dictionary): void => {
      if (seen.has(node)) throw new Unsupported('a loop of pages');
      seen.add(node);
      const resources = this.dictionary(node, 'Resources') ?? inherited;
      if (!node.has('Kids')) pages.push({ page: node, resources });
      for (const kid of this.array(node, 'Kids')) visit(expectDictionary(this.resolve(kid)), resources);
    };
    visit(expectDictionary(this.dictionary(this.dictionary(this.#trailer, 'Root'), 'Pages')), new Dictionary());
    return pages;
  }

  #decoded(dictionary: Dictionary): Buffer {
    const filters = this.array(dictionary, 'Filter').join();
    if (!dictionary.stream || (filters && filters !== 'FlateDecode')) throw new Unsupported('a rare filter');
    this.spend(dictionary.stream.length);
    if (!filters) return dictionary.stream;
    // Paying first makes a stream that fails cost what it may have taken.
    this.spend(MAX_STREAM_BYTES);
    const data = inflateSync(dictionary.stream, { maxOutputLength: MAX_STREAM_BYTES });
    this.spend(data.length - MAX_STREAM_BYTES);
    return data;
  }

  /** Returns the newest trailer. */
  #readSections(start: number): Dictionary {
    const trailers: Dictionary[] = [];
    const offsets = new Set([start]);
    for (const offset of offsets) {
      const lexer = new Lexer(this.#source, offset);
      const isTable = lexer.next() === Token.keyword && lexer.text === 'xref';
      const trailer = isTable ? readTable(lexer, this.#places) : expectDictionary(this.#objectAt(offset));
      if (!isTable) readStream(trailer, this.#decoded(trailer), this.#places);
      this.spend(lexer.at - offset);
      for (const key of ['XRefStm', 'Prev']) if (trailer.has(key)) offsets.add(expectNumber(trailer.get(key)));
      trailers.push(trailer);
    }
    return trailers[0];
  }

  #parse(lexer: Lexer): Value {
    const start = lexer.at;
    try {
      return parseValue(lexer);
    } finally {
      this.spend(lexer.at - start);
    }
  }

  #objectAt(offset: number, id?: number): Value {
    const lexer = new Lexer(this.#source, offset);
    const isWanted = lexer.next() === Token.number && (id === undefined || lexer.number === id);
    if (!isWanted || lexer.next() !== Token.number || lexer.next() !== Token.keyword)
      throw new Unsupported('a wrong offset');
    const value = this.#parse(lexer);
    STREAM_START.lastIndex = lexer.at;
    if (value instanceof Dictionary && STREAM_START.test(this.#source)) {
      const start = STREAM_START.lastIndex;
      const end = start + expectNumber(this.get(value, 'Length'));
      STREAM_END.lastIndex = end;
      if (!STREAM_END.test(this.#source)) throw new Unsupported('a wrong length');
      value.stream = this.#bytes.subarray(start, end);
    }
    return value;
  }

  /** An object stream starts with pairs of an id and an offset (ISO 32000, 7.5.7). */
  #objectIn(streamId: number, id: number): Value {
    let objects = this.#objectStreams.get(streamId);
    if (!objects) {
      const stream = expectDictionary(this.resolve(new Reference(streamId)));
      const first = expectNumber(this.get(stream, 'First'));
      objects = { source: this.content(stream), starts: new Map() };
      for (const lexer = new Lexer(objects.source.slice(0, first)); lexer.next() === Token.number; ) {
        objects.starts.set(lexer.number, first + expectNumber(parseValue(lexer)));
      }
      this.#objectStreams.set(streamId, objects);
    }
    return this.#parse(new Lexer(objects.source, expectNumber(objects.starts.get(id))));
  }
}
