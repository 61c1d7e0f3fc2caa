import { standardAnalyzer } from '../../text/analyzer.ts';
import { ENGLISH, isFunctionWord } from '../../text/languages.ts';
import { hasStem, stemsOf } from '../../text/stems.ts';
import type { TermLists } from '../match/terms.ts';
import { termOf } from '../query/words.ts';
import type { Scope } from '../scope.ts';
import { Bm25 } from './bm25.ts';

/** Only the most frequent words are looked up in the index. */
const LOOKED_UP = 60;

export interface SalientTerm {
  lists: TermLists;
  /** The ways in which the texts write it. */
  forms: string[];
  /** Its share of the texts' words, summed by their weights. */
  weight: number;
  idf: number;
}

/** The words that some texts use most, apart from function words and numbers. */
export function salientTerms(scope: Scope, texts: { text: string; weight: number }[]): SalientTerm[] {
  const byStem = new Map<string, { forms: Set<string>; weight: number }>();
  for (const { text, weight } of texts) {
    const forms = standardAnalyzer.words(text);
    for (const form of forms) {
      if (form.length < 2 || /^\d/.test(form) || isFunctionWord(form)) continue;
      const stem = hasStem(form) ? stemsOf(form, form, ENGLISH)[0] : form;
      const entry = byStem.get(stem) ?? { forms: new Set(), weight: 0 };
      entry.forms.add(form);
      entry.weight += weight / forms.length;
      byStem.set(stem, entry);
    }
  }
  const model = Bm25.of(scope.snapshot);
  return [...byStem.values()]
    .sort((a, b) => b.weight - a.weight)
    .slice(0, LOOKED_UP)
    .map(({ forms: [...forms], weight }) => {
      const lists = scope.terms.of(termOf(forms[0], true));
      return { lists, forms, weight, idf: model.idf(lists) };
    });
}
