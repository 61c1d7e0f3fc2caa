import type { Analyzer } from '../../text/analyzer.ts';
import { LanguageVote } from '../../text/languages.ts';
import { MAX_TOKEN_BYTES, Tokenizer } from '../../text/tokenizer.ts';
import { IntList } from '../bytes.ts';
import { FIELD_SHIFT } from '../fields.ts';
import { ByteTable } from './byte-table.ts';
import { TermLog } from './term-log.ts';
import {
  ACCENTED,
  ENTRY_SHIFT,
  FORM,
  IN_DOCUMENT,
  LANGUAGE_MASK,
  NONE,
  PARTS,
  STEMMED,
  TRAITS,
  Vocabulary,
} from './vocabulary.ts';

/** A run is one text of one document: where its words start in `words`, its document, and its first position. */
export const RUN = 3;

/** Gathers the words of a segment's documents as numbers in flat arrays, with no object for a word or posting. */
export class Collector {
  readonly vocabulary: Vocabulary;
  readonly tokenizer: Tokenizer;
  /** The token id of every word, in the order read. */
  readonly words = new IntList();
  readonly runs = new IntList();
  readonly stemLog = new TermLog();
  readonly headTerms = new ByteTable();
  readonly headLog = new TermLog();

  private readonly vote = new LanguageVote();
  /** The distinct tokens of the document being added. */
  private readonly distinct = new IntList();
  /** Its tokens in fields that make up its head. */
  private readonly head = new IntList();
  private documentStart = 0;

  constructor(analyzer: Analyzer) {
    this.vocabulary = new Vocabulary(analyzer.rules);
    this.tokenizer = new Tokenizer(analyzer.rules.alphabet);
  }

  /** Starts a text. A document's texts must come in rising order of field, then place. */
  startRun(doc: number, field: number, place: number): void {
    this.runs.push(this.words.length);
    this.runs.push(doc);
    this.runs.push((field << FIELD_SHIFT) | place);
  }

  /** Takes the tokenizer's next batch from `bytes`, and gives false when there is none. */
  addBatch(bytes: Uint8Array, view: DataView): boolean {
    const { tokenizer, vocabulary, words, distinct } = this;
    const { starts, ends } = tokenizer;
    const { tokens } = vocabulary;
    const count = tokenizer.next();
    words.reserve(count);
    distinct.reserve(count);
    const wordIds = words.values;
    const distinctIds = distinct.values;
    let entries = vocabulary.entries.values;
    let wordCount = words.length;
    let distinctCount = distinct.length;
    for (let i = 0; i < count; i++) {
      const length = ends[i] - starts[i];
      const token = tokens.intern(bytes, view, starts[i], Math.min(length, MAX_TOKEN_BYTES));
      const entry = token << ENTRY_SHIFT;
      if (entry === vocabulary.entries.length) {
        vocabulary.describe(token);
        entries = vocabulary.entries.values;
      }
      if (entries[entry + FORM] === NONE) continue;
      wordIds[wordCount++] = token;
      // Written every time and kept only the first, which spares a branch that cannot be predicted.
      distinctIds[distinctCount] = token;
      distinctCount += (entries[entry + IN_DOCUMENT]++ - 1) >>> 31;
    }
    words.length = wordCount;
    distinct.length = distinctCount;
    return count > 0;
  }

  /** Counts the words from `start` on as part of the document's head. */
  markHead(start: number): void {
    for (let i = start; i < this.words.length; i++) this.head.push(this.words.values[i]);
  }

  /** Stems the document's words, now that its language can be told, and gives that language. */
  endDocument(doc: number): number {
    const { distinct, head, vocabulary } = this;
    const entries = vocabulary.entries.values;
    const language = this.languageOfDocument();

    for (let i = 0; i < distinct.length; i++) {
      const entry = distinct.values[i] << ENTRY_SHIFT;
      const count = entries[entry + IN_DOCUMENT];
      entries[entry + IN_DOCUMENT] = 0;
      this.logStems(distinct.values[i], doc, count, language);
      for (let at = entries[entry + PARTS]; vocabulary.lists.values[at] !== NONE; at++) {
        this.logStems(vocabulary.lists.values[at], doc, count, language);
      }
    }
    for (let i = 0; i < head.length; i++) {
      this.logHead(head.values[i], doc, language);
      for (let at = entries[(head.values[i] << ENTRY_SHIFT) + PARTS]; vocabulary.lists.values[at] !== NONE; at++) {
        this.logHead(vocabulary.lists.values[at], doc, language);
      }
    }
    distinct.length = head.length = 0;
    this.documentStart = this.words.length;
    return language;
  }

  clear(): void {
    this.vocabulary.clear();
    this.headTerms.clear();

    this.words.length = this.runs.length = this.stemLog.pairs.length = this.headLog.pairs.length = 0;
    this.documentStart = 0;
  }

  private languageOfDocument(): number {
    const { distinct, vote } = this;
    const entries = this.vocabulary.entries.values;
    let traits = 0;
    for (let i = 0; i < distinct.length; i++) {
      const entry = distinct.values[i] << ENTRY_SHIFT;
      const own = entries[entry + TRAITS];
      traits |= own;
      if (own & LANGUAGE_MASK) vote.add(own & LANGUAGE_MASK, entries[entry + IN_DOCUMENT]);
    }
    return vote.decide(this.words.length - this.documentStart, (traits & ACCENTED) !== 0);
  }

  private stemsAt(token: number, language: number): number {
    const { vocabulary } = this;
    return vocabulary.entries.values[(token << ENTRY_SHIFT) + TRAITS] & STEMMED
      ? vocabulary.stemsAt(token, language)
      : 0;
  }

  private logStems(token: number, doc: number, count: number, language: number): void {
    let at = this.stemsAt(token, language);
    for (const lists = this.vocabulary.lists.values; lists[at] !== NONE; at++) this.stemLog.add(lists[at], doc, count);
  }

  private logHead(token: number, doc: number, language: number): void {
    const { forms, stems, lists } = this.vocabulary;
    this.headLog.add(this.headTerms.internText(forms.textOf(this.vocabulary.formOf(token))), doc, 1);
    for (let at = this.stemsAt(token, language); lists.values[at] !== NONE; at++) {
      this.headLog.add(this.headTerms.internText(stems.textOf(lists.values[at])), doc, 1);
    }
  }
}
