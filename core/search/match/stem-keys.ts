import { stemKey } from '../../index/fields.ts';
import type { Dictionary, TermEntry } from '../../index/segment/dictionary.ts';
import type { Span } from '../../index/segment/layout.ts';
import { formOf } from '../../text/fold.ts';
import { ENGLISH } from '../../text/languages.ts';
import { hasStem, stemsOf } from '../../text/stems.ts';
import type { Term } from '../query/tree.ts';

/** One of a term's stems: what its key starts with in every language, and a bit for each language that gives it. */
export interface StemKeys {
  start: string;
  languages: number;
}

const FIRST_LANGUAGE = stemKey('', 0).charCodeAt(1);

/** As the user types, the same words come again and again. */
const REMEMBERED_WORDS = 10_000;
const remembered = new WeakMap<number[], Map<string, StemKeys[]>>();

/** The user does not say which language a word is in, so it is stemmed in each one that the index has. */
export function stemKeysOf(term: Term, languages: number[]): StemKeys[] {
  if (!term.stemmed) return [];
  if (term.variants) return stemIn(term, languages);
  let known = remembered.get(languages);
  if (!known || known.size >= REMEMBERED_WORDS) {
    known = new Map();
    remembered.set(languages, known);
  }
  let keys = known.get(term.token);
  if (!keys) {
    keys = stemIn(term, languages);
    known.set(term.token, keys);
  }
  return keys;
}

function stemIn(term: Term, languages: number[]): StemKeys[] {
  if (!hasStem(term.form)) return [];
  const stems: string[] = [];
  const keys: StemKeys[] = [];
  const add = (token: string, form: string, language: number): void => {
    for (const stem of stemsOf(token, form, language)) {
      const known = stems.indexOf(stem);
      if (known >= 0) keys[known].languages |= 1 << language;
      else keys[stems.push(stem) - 1] = { start: stemKey(stem, language).slice(0, -1), languages: 1 << language };
    }
  };
  for (const language of languages) add(term.token, term.form, language);
  for (const variant of term.variants ?? []) if (hasStem(formOf(variant))) add(variant, formOf(variant), ENGLISH);
  return keys;
}

/** A stem that a segment has. */
export interface FoundStem {
  /** Its key, less the language. */
  key: string;
  language: number;
  entry: TermEntry;
  forms: Span;
}

/** A term's stems in some languages. */
export function findStems(dictionary: Dictionary, keys: StemKeys[], among: number): FoundStem[] {
  const found: FoundStem[] = [];
  for (const { start: key, languages } of keys) {
    let left = languages & among;
    if (left === 0) continue;
    dictionary.scan(key, (stored) => {
      const language = stored.keyBytes[stored.keyLength - 1] - FIRST_LANGUAGE;
      if (left & (1 << language))
        found.push({ key, language, entry: stored.entry(), forms: [stored.formsStart, stored.formsEnd] });
      left &= -2 << language;
      return left !== 0;
    });
  }
  return found;
}
