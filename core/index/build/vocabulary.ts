import type { Analyzer } from '../../text/analyzer.ts';
import { isAscii, lowerCase } from '../../text/fold.ts';
import { languagesMarkedBy } from '../../text/languages.ts';
import { stemsOf } from '../../text/stems.ts';
import { IntList } from '../bytes.ts';
import { stemKey } from '../fields.ts';
import { ByteTable } from './byte-table.ts';

// What is known of each distinct token, in ENTRY integers.
export const ENTRY_SHIFT = 2;
const ENTRY = 1 << ENTRY_SHIFT;
/** Its form's id; NONE for a token that is no word. */
export const FORM = 0;
/** Where its parts start in `lists`; 0 if it has none. */
export const PARTS = 1;
/** How often the document being added has it. */
export const IN_DOCUMENT = 2;
/** The languages it marks, and the flags below. */
export const TRAITS = 3;

export const ACCENTED = 1 << 29;
export const STEMMED = 1 << 28;
export const LANGUAGE_MASK = STEMMED - 1;
export const NONE = -1;

/** Analyses each distinct token of a segment once, and numbers its form, parts and stems. */
export class Vocabulary {
  readonly tokens = new ByteTable();
  readonly forms = new ByteTable();
  readonly stems = new ByteTable();
  readonly entries = new IntList();
  /** Lists of ids, each ended by NONE. */
  readonly lists = new IntList();
  /** Pairs of a stem and a form that has it. */
  readonly stemForms = new IntList();
  /** For each language and token: where its stems start in `lists`; 0 until they are asked for. */
  private stemLists: IntList[] = [];

  constructor(private readonly rules: Analyzer['rules']) {
    this.lists.push(NONE);
  }

  /** Fills in the entry of the token that `tokens` has just numbered. */
  describe(token: number): void {
    const { entries, rules } = this;
    const text = this.tokens.textOf(token);
    const form = rules.formOf(text);
    const traits = isAscii(text) ? languagesMarkedBy(form) : languagesMarkedBy(lowerCase(text)) | ACCENTED;
    const at = entries.length;
    entries.reserve(ENTRY);
    entries.length += ENTRY;
    entries.values[at + FORM] = form === '' ? NONE : this.forms.internText(form);
    entries.values[at + PARTS] = entries.values[at + IN_DOCUMENT] = 0;
    entries.values[at + TRAITS] = rules.hasStem(form) ? traits | STEMMED : traits;
    const parts = rules.partsOf(text);
    if (parts.length > 0) this.listParts(at, parts);
  }

  /** Where the stems of a STEMMED token start in `lists`. */
  stemsAt(token: number, language: number): number {
    this.stemLists[language] ??= new IntList();
    const known = this.stemLists[language];
    if (token >= known.values.length) known.reserve(token + 1);
    known.values[token] ||= this.listStems(token, language);
    return known.values[token];
  }

  clear(): void {
    for (const table of [this.tokens, this.forms, this.stems]) table.clear();
    this.entries.length = this.stemForms.length = 0;
    this.lists.length = 1;
    this.stemLists = [];
  }

  formOf(token: number): number {
    return this.entries.values[(token << ENTRY_SHIFT) + FORM];
  }

  private listParts(entry: number, parts: readonly string[]): void {
    const { lists, entries } = this;
    const seen = [entries.values[entry + FORM]];
    const tokens: number[] = [];
    for (const part of parts) {
      const token = this.tokens.internText(part);
      if (token << ENTRY_SHIFT === entries.length) this.describe(token);
      if (seen.includes(this.formOf(token))) continue;
      seen.push(this.formOf(token));
      tokens.push(token);
    }
    entries.values[entry + PARTS] = lists.length;
    for (const token of tokens) lists.push(token);
    lists.push(NONE);
  }

  private listStems(token: number, language: number): number {
    const { lists, stemForms } = this;
    const start = lists.length;
    const form = this.formOf(token);
    const formText = this.forms.textOf(form);
    const accented = this.entries.values[(token << ENTRY_SHIFT) + TRAITS] & ACCENTED;
    for (const stem of stemsOf(accented ? this.tokens.textOf(token) : formText, formText, language)) {
      const id = this.stems.internText(stemKey(stem, language));
      lists.push(id);
      stemForms.push(id);
      stemForms.push(form);
    }
    lists.push(NONE);
    return start;
  }
}
