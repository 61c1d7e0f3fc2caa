import { DOCUMENT_TYPES, type DocumentType, type Unit } from '../../api/documents.ts';
import { DamagedStoreError } from '../errors.ts';
import { WINDOW_MASK, WINDOW_SHIFT } from '../postings/layout.ts';
import type { IndexDocument, SegmentInfo } from '../types.ts';
import { Column } from './columns.ts';
import { type Details, UNITS } from './details.ts';
import { Dictionary } from './dictionary.ts';
import { hashLocation, Labels } from './labels.ts';
import type { ColumnName, DictionaryName, SegmentHeader } from './layout.ts';
import { Mirror } from './mirror.ts';
import { type PageSource, Pages } from './pages.ts';
import { StoredText } from './text.ts';

/** A place in a document's text where reading can start. */
export interface Checkpoint {
  word: number;
  byte: number;
  /** How many lines or pages end before it. */
  breaks: number;
}

const READ_AHEAD = 16;

function parse<Value>(json: Buffer): Value {
  try {
    return JSON.parse(json.toString());
  } catch {
    throw new DamagedStoreError('a segment cannot be read');
  }
}

/** Reads one immutable segment. Each of its parts is loaded when it is first used. */
export class Segment {
  readonly pages: Pages;
  readonly header: SegmentHeader;
  readonly documents: number;
  readonly windows: number;
  /** A bit for each language that one of its documents is in. */
  readonly languages: number;
  private readonly columns: Partial<Record<ColumnName, Column>> = {};
  private readonly dictionaries: Partial<Record<DictionaryName, Dictionary>> = {};
  private readonly lengthCodes: Partial<Record<'lengths' | 'headLengths', Uint8Array>> = {};
  private loadedFacts?: Segment['facts'];
  private loadedLabels?: Labels;
  private loadedText?: StoredText;
  private loadedExtensions?: string[];

  constructor(
    readonly info: SegmentInfo,
    source: PageSource,
  ) {
    this.pages = new Pages(source, info.bytes);
    const end = info.bytes - 4;
    this.header = parse(this.pages.read(end - this.pages.read(end, info.bytes).readUInt32LE(), end));
    this.documents = info.documents;
    this.languages = this.header.languages.reduce((bits, language) => bits | (1 << language), 0);
    this.windows = (info.documents + WINDOW_MASK) >> WINDOW_SHIFT;
  }

  /** Over everything but the text, and a little more for readers that look ahead. */
  get mirror(): Mirror {
    return Mirror.of(this.pages, this.header.text[0] + READ_AHEAD);
  }

  /** The columns that every hit shows. */
  get facts(): Record<'type' | 'source' | 'modified' | 'size', Column> {
    this.loadedFacts ??= {
      type: this.column('type'),
      source: this.column('source'),
      modified: this.column('modified'),
      size: this.column('size'),
    };
    return this.loadedFacts;
  }

  column(name: ColumnName): Column {
    this.columns[name] ??= new Column(this.pages, this.header.columns[name]);
    return this.columns[name];
  }

  dictionary(name: DictionaryName): Dictionary {
    const { dictionaries } = this.header;
    this.dictionaries[name] ??= new Dictionary(this, dictionaries[name], dictionaries.words.postings[0]);
    return this.dictionaries[name];
  }

  lengths(name: 'lengths' | 'headLengths'): Uint8Array {
    this.lengthCodes[name] ??= this.pages.read(...this.header[name]);
    return this.lengthCodes[name];
  }

  get labels(): Labels {
    this.loadedLabels ??= new Labels(this, this.header.labels[0], this.column('labelStart'), this.documents);
    return this.loadedLabels;
  }

  get extensions(): string[] {
    this.loadedExtensions ??= parse<string[]>(this.pages.read(...this.header.extensions));
    return this.loadedExtensions;
  }

  /** The documents at a location, deleted ones included. */
  locate(location: string): number[] {
    const alike = this.column('locationHash').rowsWith(hashLocation(location));
    return alike.filter((doc) => this.labels.get(doc).location === location);
  }

  type(doc: number): DocumentType {
    return DOCUMENT_TYPES[this.facts.type.get(doc)];
  }

  unit(doc: number): Unit | undefined {
    return UNITS[this.column('unit').get(doc)];
  }

  modified(doc: number): number {
    return this.facts.modified.get(doc) * 1000;
  }

  textBytes(doc: number): number {
    return this.endOf(doc) - this.column('detailBytes').get(doc) - this.column('textStart').get(doc);
  }

  text(doc: number, from = 0, to = this.textBytes(doc)): Buffer {
    const start = this.column('textStart').get(doc);
    return this.stream.read(start + from, start + to);
  }

  details(doc: number): Details {
    const bytes = this.column('detailBytes').get(doc);
    return bytes === 0 ? {} : parse(this.stream.read(this.endOf(doc) - bytes, this.endOf(doc)));
  }

  /** The checkpoints around some words or bytes of the text. After the last one comes the end of the text. */
  checkpoints(
    doc: number,
    by: 'checkpointWord' | 'checkpointByte',
    from: number,
    to = from,
  ): [before: Checkpoint, after: Checkpoint] {
    const docs = this.column('checkpointDoc');
    const first = docs.firstAtLeast(doc);
    const end = docs.firstAtLeast(doc + 1, first);
    const next = (value: number): number => (first === end ? end : this.column(by).firstAtLeast(value + 1, first, end));
    const [before, after] = [next(from) - 1, next(to)];
    return [
      before < first ? { word: 0, byte: 0, breaks: 0 } : this.checkpoint(before),
      after === end ? { word: Infinity, byte: this.textBytes(doc), breaks: Infinity } : this.checkpoint(after),
    ];
  }

  /** The document as it was added. */
  document(doc: number): IndexDocument {
    const { location, id, title, name } = this.labels.get(doc);
    return {
      location,
      name,
      id: id || undefined,
      title: title || undefined,
      type: this.type(doc),
      unit: this.unit(doc),
      modified: this.modified(doc),
      size: this.column('size').get(doc),
      text: this.text(doc),
      ...this.details(doc),
    };
  }

  private checkpoint(row: number): Checkpoint {
    return {
      word: this.column('checkpointWord').get(row),
      byte: this.column('checkpointByte').get(row),
      breaks: this.column('checkpointBreaks').get(row),
    };
  }

  private get stream(): StoredText {
    this.loadedText ??= new StoredText(this.pages, this.header.text[0], {
      blockPacking: this.column('blockPacking'),
      blockTextEnd: this.column('blockTextEnd'),
      blockEnd: this.column('blockEnd'),
    });
    return this.loadedText;
  }

  private endOf(doc: number): number {
    return doc + 1 < this.documents ? this.column('textStart').get(doc + 1) : this.header.textBytes;
  }
}
