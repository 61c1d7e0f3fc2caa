import type { Analyzer } from '../../text/analyzer.ts';
import { isAscii, lowerCase } from '../../text/fold.ts';
import { ENGLISH, isForeignMarker } from '../../text/languages.ts';
import { stemsOf } from '../../text/stems.ts';
import { IntList } from '../bytes.ts';
import { stemKey } from '../fields.ts';
import { ByteTable } from './byte-table.ts';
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
  TRAITS,
} from './token-row.ts';

/** Analyses each distinct token of a segment once, and numbers its form, parts and stems. */
export class Vocabulary {
  readonly tokens = new ByteTable(ROW_SHIFT);
  readonly forms = new ByteTable();
  readonly stems = new ByteTable();
  /** Lists of ids, each ended by NONE. The first is empty. */
  readonly lists = new IntList();
  /** For each token, where the tokens that are its parts start in `lists`. */
  readonly parts = new IntList();
  /** Pairs of a stem and a form that has it. */
  readonly stemForms = new IntList();
  /** For each language, and each form or accented token: where its stems start in `lists`; 0 until they are asked for. */
  private stemLists: IntList[] = [];

  constructor(private readonly rules: Analyzer['rules']) {
    this.lists.push(NONE);
  }

  /** How many tokens have been described. A token with this id is new. */
  get described(): number {
    return this.parts.length;
  }

  /** Fills in the row of the token that `tokens` has just numbered. */
  describe(token: number, text: string = this.tokens.textOf(token)): void {
    const { rules } = this;
    const { rows } = this.tokens;
    const form = rules.formOf(text);
    const parts = rules.partsOf(text);
    const accented = !isAscii(text);
    const isMarker = isForeignMarker(accented ? lowerCase(text) : form);
    const row = token << ROW_SHIFT;
    rows[row + FORMS] = form === '' ? NONE : this.forms.internText(form) << 1;
    rows[row + IN_DOCUMENT] = 0;
    rows[row + TRAITS] =
      (accented ? ACCENTED : 0) | (rules.hasStem(form) ? STEMMED : 0) | (isMarker ? FOREIGN_MARKER : 0);
    rows[row + ENGLISH_STEM] = NONE;
    this.parts.push(0);
    if (parts.length > 0) this.listParts(token, parts);
  }

  /** Where a token's stems start in `lists`. */
  stemsAt(token: number, language: number): number {
    const { rows } = this.tokens;
    const row = token << ROW_SHIFT;
    if ((rows[row + TRAITS] & STEMMED) === 0) return 0;
    // Tokens that differ only in case have the same stems.
    const key = rows[row + TRAITS] & ACCENTED ? (token << 1) | 1 : this.formOf(token) << 1;
    this.stemLists[language] ??= new IntList();
    const known = this.stemLists[language];
    if (key >= known.values.length) known.reserve(key + 1);
    known.values[key] ||= this.listStems(token, language);
    const start = known.values[key];
    if (language === ENGLISH && this.lists.values[start + 1] === NONE)
      rows[row + ENGLISH_STEM] = this.lists.values[start];
    return start;
  }

  clear(): void {
    for (const table of [this.tokens, this.forms, this.stems]) table.clear();
    this.parts.length = this.stemForms.length = 0;
    this.lists.length = 1;
    this.stemLists = [];
  }

  formOf(token: number): number {
    const forms = this.tokens.rows[(token << ROW_SHIFT) + FORMS];
    return forms & HAS_PARTS ? this.lists.values[forms >> 1] : forms >> 1;
  }

  private listParts(whole: number, parts: readonly string[]): void {
    const { lists } = this;
    const seen = [this.formOf(whole)];
    const tokens: number[] = [];
    for (const part of parts) {
      const token = this.tokens.internText(part);
      if (token === this.described) this.describe(token, part);
      if (seen.includes(this.formOf(token))) continue;
      seen.push(this.formOf(token));
      tokens.push(token);
    }
    this.parts.values[whole] = lists.length;
    for (const token of tokens) lists.push(token);
    lists.push(NONE);
    this.tokens.rows[(whole << ROW_SHIFT) + FORMS] = (lists.length << 1) | HAS_PARTS;
    for (const form of seen) lists.push(form);
    lists.push(NONE);
  }

  private listStems(token: number, language: number): number {
    const { lists, stemForms } = this;
    const { rows } = this.tokens;
    const start = lists.length;
    const form = this.formOf(token);
    const formText = this.forms.textOf(form);
    const accented = rows[(token << ROW_SHIFT) + TRAITS] & ACCENTED;
    const stems = stemsOf(accented ? this.tokens.textOf(token) : formText, formText, language);
    for (const stem of stems) {
      const id = this.stems.internText(stemKey(stem, language));
      lists.push(id);
      stemForms.push(id);
      stemForms.push(form);
    }
    lists.push(NONE);

    return start;
  }
}
