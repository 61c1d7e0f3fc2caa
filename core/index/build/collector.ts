import type { Analyzer } from '../../text/analyzer.ts';
import { ENGLISH } from '../../text/languages.ts';
import { BATCH_SHIFT, MAX_TOKEN_BYTES, Tokenizer } from '../../text/tokenizer.ts';
import { IntList, SEGMENT_CAPACITY } from '../bytes.ts';
import { ByteTable } from './byte-table.ts';
import { Batches } from './places.ts';
import { TermLog } from './term-log.ts';
import {
  ACCENTED,
  ENGLISH_STEM,
  FOREIGN_MARKER,
  FORMS,
  HAS_PARTS,
  IN_DOCUMENT,
  NONE,
  ROW_SHIFT,
  STEMMED,
  TRAIT_BITS,
  TRAITS,
} from './token-row.ts';
import { Vocabulary } from './vocabulary.ts';

/** Gathers the words of a segment's documents as numbers in flat arrays, with no object for a word or posting. */
export class Collector {
  readonly vocabulary: Vocabulary;
  readonly tokenizer: Tokenizer;
  /** The FORMS of every word, in the order read. */
  readonly words = new IntList(SEGMENT_CAPACITY);
  readonly batches = new Batches();
  readonly stemLog = new TermLog(SEGMENT_CAPACITY);
  readonly headTerms = new ByteTable();
  readonly headLog = new TermLog();

  /** The distinct tokens of the document being added. */
  private readonly distinct = new IntList();
  /** Its tokens in fields that make up its head. */
  private readonly head = new IntList();
  private readonly found = new Int32Array(1 << BATCH_SHIFT);

  constructor(analyzer: Analyzer) {
    this.vocabulary = new Vocabulary(analyzer.rules);
    this.tokenizer = new Tokenizer(analyzer.rules.alphabet);
  }

  /**
   * Takes the tokenizer's next batch from `bytes`, and gives false when there is none. A document's batches must
   * come in rising order of position.
   */
  addBatch(bytes: Uint8Array, view: DataView, doc: number, position: number, inHead = false): boolean {
    const { tokenizer, vocabulary, words, distinct, found } = this;
    const { bounds } = tokenizer;
    const { tokens } = vocabulary;
    const count = tokenizer.next();
    if (count === 0) return false;
    words.reserve(count);
    distinct.reserve(count);
    const wordIds = words.values;
    const distinctIds = distinct.values;
    let { rows } = tokens;
    let { described } = vocabulary;
    let wordCount = words.length;
    let distinctCount = distinct.length;
    tokens.findQuickly(view, bounds, count, found);
    for (let i = 0; i < count; i++) {
      const token =
        found[i] >= 0
          ? found[i]
          : tokens.intern(bytes, view, bounds[i * 2], Math.min(bounds[i * 2 + 1] - bounds[i * 2], MAX_TOKEN_BYTES));
      if (token === described) {
        vocabulary.describe(token);
        rows = tokens.rows;
        described = vocabulary.described;
      }
      const row = token << ROW_SHIFT;
      const forms = rows[row + FORMS];
      if (forms === NONE) continue;
      wordIds[wordCount++] = forms;
      if (inHead) this.head.push(token);
      // Written every time and kept only the first, which spares a branch that cannot be predicted.
      distinctIds[distinctCount] = token;
      distinctCount += (rows[row + IN_DOCUMENT]++ - 1) >>> 31;
    }
    words.length = wordCount;
    distinct.length = distinctCount;
    this.batches.add(doc, position, wordCount);
    return true;
  }

  /** How many of the document's words so far mark another language than English, and 1 more for any accents. */
  foreignSigns(): number {
    const { distinct } = this;
    const { rows } = this.vocabulary.tokens;
    let count = 0;
    let traits = 0;
    for (let i = 0; i < distinct.length; i++) {
      const row = distinct.values[i] << ROW_SHIFT;
      traits |= rows[row + TRAITS];
      if (rows[row + TRAITS] & FOREIGN_MARKER) count += rows[row + IN_DOCUMENT];
    }
    return traits & ACCENTED ? count + 1 : count;
  }

  /** Stems the document's words, now that its language is known. */
  endDocument(doc: number, language: number): void {
    const { distinct, head } = this;
    const { tokens, parts, lists } = this.vocabulary;
    const { rows } = tokens;

    for (let i = 0; i < distinct.length; i++) {
      const token = distinct.values[i];
      const row = token << ROW_SHIFT;
      const count = rows[row + IN_DOCUMENT];
      rows[row + IN_DOCUMENT] = 0;
      rows[row + TRAITS] += count << TRAIT_BITS;
      this.logStems(token, doc, count, language);
      if ((rows[row + FORMS] & HAS_PARTS) === 0) continue;
      for (let at = parts.values[token]; lists.values[at] !== NONE; at++)
        this.logStems(lists.values[at], doc, count, language);
    }
    for (let i = 0; i < head.length; i++) {
      this.logHead(head.values[i], doc, language);
      for (let at = parts.values[head.values[i]]; lists.values[at] !== NONE; at++)
        this.logHead(lists.values[at], doc, language);
    }
    distinct.length = head.length = 0;
  }

  clear(): void {
    this.vocabulary.clear();
    this.headTerms.clear();

    this.batches.clear();
    this.words.length = this.stemLog.pairs.length = this.headLog.pairs.length = 0;
  }

  private logStems(token: number, doc: number, count: number, language: number): void {
    const { vocabulary, stemLog } = this;
    const { rows } = vocabulary.tokens;
    const known = rows[(token << ROW_SHIFT) + ENGLISH_STEM];
    if (language === ENGLISH && known !== NONE) stemLog.add(known, doc, count);
    else if (rows[(token << ROW_SHIFT) + TRAITS] & STEMMED) {
      const { lists } = vocabulary;
      for (let at = vocabulary.stemsAt(token, language); lists.values[at] !== NONE; at++)
        stemLog.add(lists.values[at], doc, count);
    }
  }

  private logHead(token: number, doc: number, language: number): void {
    const { forms, stems, lists } = this.vocabulary;
    this.headLog.add(this.headTerms.internText(forms.textOf(this.vocabulary.formOf(token))), doc, 1);
    for (let at = this.vocabulary.stemsAt(token, language); lists.values[at] !== NONE; at++) {
      this.headLog.add(this.headTerms.internText(stems.textOf(lists.values[at])), doc, 1);
    }
  }
}
