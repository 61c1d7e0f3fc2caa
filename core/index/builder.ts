import { crc32 } from 'node:zlib';
import { DOCUMENT_TYPES } from '../api/documents.ts';
import { UserError } from '../api/errors.ts';
import { type Analyzer, type AnalyzerName, analyzerOf } from '../text/analyzer.ts';
import { ENGLISH, languageOf } from '../text/languages.ts';
import { PADDING } from './build/byte-table.ts';
import { Collector } from './build/collector.ts';
import { Inverter } from './build/inverter.ts';
import { ByteWriter } from './bytes.ts';
import { FIELD_SHIFT, FIELDS } from './fields.ts';
import { lengthCode, MAX_SEGMENT_DOCUMENTS } from './postings/layout.ts';
import { ColumnWriter } from './segment/columns.ts';
import { breakByteOf, encodeDetails, searchableExtension, UNITS } from './segment/details.ts';
import { hashLocation, LabelWriter } from './segment/labels.ts';
import { COLUMN_NAMES, type ColumnName, SectionWriter, type SegmentHeader } from './segment/layout.ts';
import { QUICK_TO_OPEN, QUICK_TO_PACK, TextWriter } from './segment/text.ts';
import type { BuiltSegment, IndexDocument } from './types.ts';

/** The most text that one document may have. */
export const MAX_TEXT_BYTES = 250 << 20;

// A builder is full at any of these, which bounds its memory.
const FULL_WORDS = 4_800_000;
const BYTES_PER_WORD = 7;
const HALF_FULL = 0.5;
const MAX_LOAD = 2.5;
const FULL_TOKENS = 400_000;
const FULL_BATCHES = 1_000_000;
const FULL_TEXT_BYTES = 40 << 20;

/** Headings and link texts lie this many positions apart, so that no phrase runs from one into the next. */
const TEXT_GAP = 16;
/** Headings past this many are still found, as part of the text. */
const MAX_FIELD_TEXTS = 100_000;
/** With rarer markers than this a text is English, with no closer look. */
const WORDS_PER_FOREIGN_MARKER = 60;
const KEPT_BUFFER_BYTES = 4 << 20;

type Columns = Record<ColumnName, ColumnWriter>;

/** Builds one immutable segment after another, in memory. */
export class SegmentBuilder {
  documents = 0;
  private readonly analyzer: Analyzer;
  private readonly collector: Collector;
  private readonly inverter: Inverter;
  private readonly columns = Object.fromEntries(COLUMN_NAMES.map((name) => [name, new ColumnWriter()])) as Columns;
  private readonly text = new TextWriter(this.columns);
  private labels = new LabelWriter(this.columns.labelStart);
  private readonly lengths = new Uint8Array(MAX_SEGMENT_DOCUMENTS);
  private readonly headLengths = new Uint8Array(MAX_SEGMENT_DOCUMENTS);
  private words = 0;
  private readonly languages = new Set<number>();
  private extensions = new Map<string, number>();
  /** The text being read, followed by the padding that the collector needs. */
  private input = new ByteWriter();
  private inputView = new DataView(this.input.bytes.buffer);

  constructor(analyzer: AnalyzerName = 'standard') {
    this.analyzer = analyzerOf(analyzer);
    this.collector = new Collector(this.analyzer);
    this.inverter = new Inverter(this.collector);
  }

  get full(): boolean {
    return this.load >= 1;
  }

  /** Where no reader needs memory beside it, a builder may take this much more: fewer segments answer sooner. */
  get overfull(): boolean {
    return this.load >= MAX_LOAD;
  }

  /** False if it had better be finished before a text of about this size, to stay within its memory. */
  hasRoomFor(textBytes: number): boolean {
    return this.load < HALF_FULL || this.load + textBytes / BYTES_PER_WORD / FULL_WORDS < 1;
  }

  private get load(): number {
    const { words, vocabulary, batches } = this.collector;
    return Math.max(
      (this.documents * MAX_LOAD) / MAX_SEGMENT_DOCUMENTS,
      words.length / FULL_WORDS,
      batches.ends.length / FULL_BATCHES,
      vocabulary.tokens.size / FULL_TOKENS,
      (this.text.length + this.labels.out.length) / FULL_TEXT_BYTES,
    );
  }

  add(document: IndexDocument, owner: { item: number; source: number }): void {
    if (this.documents === MAX_SEGMENT_DOCUMENTS) throw new RangeError('A full builder must be finished first.');
    const { collector, columns } = this;
    const firstWord = collector.words.length;
    this.addBody(document);
    const mayBeForeign =
      collector.foreignSigns() >= Math.max(2, (collector.words.length - firstWord) / WORDS_PER_FOREIGN_MARKER);
    const language = mayBeForeign ? languageOf(this.input.bytes, this.input.length) : ENGLISH;
    const headStart = collector.words.length;
    const { indexesFields } = this.analyzer.rules;
    if (indexesFields) this.addHead(document);
    // Headings repeat the text, and links to a page do not make it longer, so neither counts in its length.
    this.words += collector.words.length - firstWord;
    this.lengths[this.documents] = lengthCode(collector.words.length - firstWord);
    this.headLengths[this.documents] = lengthCode(collector.words.length - headStart);
    if (indexesFields) this.addOtherFields(document);
    collector.endDocument(this.documents++, language);
    columns.language.push(language);
    this.languages.add(language);

    const { name, title = '', id = '' } = document;
    const location = document.location.toWellFormed();
    this.labels.add({ location, id, title, name });
    columns.locationHash.push(hashLocation(location));
    const extension = document.type === 'folder' || name === '' ? '' : searchableExtension(name);
    if (!this.extensions.has(extension)) this.extensions.set(extension, this.extensions.size);
    columns.item.push(owner.item);
    columns.source.push(owner.source);
    columns.type.push(DOCUMENT_TYPES.indexOf(document.type));
    columns.unit.push(UNITS.indexOf(document.unit));
    columns.extension.push(this.extensions.get(extension) as number);
    columns.modified.push(Math.floor(document.modified / 1000) || 0);
    columns.size.push(Math.floor(document.size) || 0);
  }

  /** Its words are sorted in `room`, and the segment is then written there, as far as each fits. */
  finish(room: SharedArrayBuffer): BuiltSegment {
    const { text, labels, documents, words, load } = this;
    const out = new SectionWriter();
    const lengths = this.lengths.subarray(0, documents);
    const headLengths = this.headLengths.subarray(0, documents);
    text.endBlock();
    this.columns.labelStart.push(labels.out.length);
    const columns = COLUMN_NAMES.map((name) => [name, this.columns[name].writeTo(out)]);
    const header = {
      languages: [...this.languages],
      extensions: out.add(Buffer.from(JSON.stringify([...this.extensions.keys()]))),
      labels: out.add(labels.out),
      lengths: out.add(lengths),
      headLengths: out.add(headLengths),
      columns: Object.fromEntries(columns) as SegmentHeader['columns'],
      dictionaries: this.inverter.writeTo(out, lengths, headLengths, room),
      text: out.add(text.out),
      textBytes: text.length,
    };
    const bytes = out.finish(header, room);
    this.clear();
    return { bytes, info: { documents, words, load, bytes: bytes.length, checksum: crc32(bytes) } };
  }

  private clear(): void {
    this.collector.clear();
    this.text.clear();
    this.labels = new LabelWriter(this.columns.labelStart);
    this.languages.clear();
    this.extensions = new Map();
    this.documents = this.words = 0;
    if (this.input.bytes.length > KEPT_BUFFER_BYTES) this.input = new ByteWriter();
  }

  private setInput(text: string | Uint8Array): void {
    const { input } = this;
    const isShort = typeof text === 'string' && text.length * 3 + PADDING <= input.bytes.length;
    input.length = 0;
    if (!isShort) {
      const size = Buffer.byteLength(text);
      if (size > MAX_TEXT_BYTES) throw new UserError(`It has more than ${MAX_TEXT_BYTES >> 20} MB of text.`);
      input.reserve(size + PADDING);
    }
    if (typeof text === 'string') input.length = input.bytes.write(text);
    else input.append(text);
    if (this.inputView.buffer !== input.bytes.buffer) this.inputView = new DataView(input.bytes.buffer);
  }

  private addBody(document: IndexDocument): void {
    const { collector, columns, input, text, documents: doc } = this;
    const { tokenizer, words } = collector;
    const firstWord = words.length;
    this.setInput(document.text);
    tokenizer.reset(input.bytes, input.length);
    const comesInBulk = document.type === 'code' || document.type === 'record' || document.crawled !== undefined;
    const packing = comesInBulk ? QUICK_TO_PACK : QUICK_TO_OPEN;
    let stored = 0;
    columns.textStart.push(text.length);

    while (
      collector.addBatch(input.bytes, this.inputView, doc, words.length - firstWord) &&
      tokenizer.offset < input.length
    ) {
      // Checkpoints let a snippet start reading in the middle of a long text.
      columns.checkpointDoc.push(doc);
      columns.checkpointWord.push(words.length - firstWord);
      columns.checkpointByte.push(tokenizer.offset);
      columns.checkpointBreaks.push(tokenizer.breaks(breakByteOf(document.unit)));
      text.append(input.bytes, stored, tokenizer.offset, packing);
      stored = tokenizer.offset;
    }
    text.append(input.bytes, stored, input.length, packing);
    // Records are told apart by their ids, so they are never folded as copies.
    const canBeCopy = words.length > firstWord && document.type !== 'record';
    columns.textHash.push(canBeCopy ? crc32(input.view(), crc32(`${document.title}\n${document.author}`)) || 1 : 0);
    columns.words.push(words.length - firstWord);
    const details = encodeDetails(document);
    const detailBytes = details === '' ? undefined : Buffer.from(details);
    columns.detailBytes.push(detailBytes?.length ?? 0);
    if (detailBytes) text.append(detailBytes, 0, detailBytes.length, packing);
  }

  private addHead({ title, name }: IndexDocument): void {
    if (title || name) this.addField(FIELDS.title, [title || name]);
    if (title && name) this.addField(FIELDS.name, [name]);
  }

  private addOtherFields({ headings, anchors, author }: IndexDocument): void {
    if (headings) this.addField(FIELDS.heading, headings);
    if (anchors) this.addField(FIELDS.anchor, anchors);
    if (author) this.addField(FIELDS.author, [author]);
  }

  private addField(field: number, texts: string[]): void {
    const { collector, input } = this;
    const firstWord = collector.words.length;
    const inHead = field === FIELDS.title || field === FIELDS.name;
    for (const [index, text] of texts.slice(0, MAX_FIELD_TEXTS).entries()) {
      const start = (field << FIELD_SHIFT) + index * TEXT_GAP - firstWord;
      this.setInput(text);
      collector.tokenizer.reset(input.bytes, input.length);
      while (collector.addBatch(input.bytes, this.inputView, this.documents, start + collector.words.length, inHead));
    }
  }
}
