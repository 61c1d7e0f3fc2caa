import { fold } from '../../text/fold.ts';
import { isEnglishFunctionWord } from '../../text/languages.ts';
import { type Node, typedWords } from '../query/tree.ts';
import { readEnglish } from './reader.ts';

const QUESTION_WORD = /^\s*(?:how|what|when|where|which|who|whom|whose|why)(?:['’]s)?\s+(?:\S+\s+){2}\S/i;
const QUESTION_MARK = /\S\s+\S+\s+\S.*\?\s*$/s;
/** From this many words a query is taken for a sentence. */
const SENTENCE_WORDS = 5;
/** What stays meaningful though it is on the stop list, such as "first" or "back". */
const CONTENT_TAGS = new Set(['NOUN', 'PROPN', 'NUM']);

export function isQuestion(text: string): boolean {
  return QUESTION_WORD.test(text) || (text.trimEnd().endsWith('?') && QUESTION_MARK.test(text.slice(-200)));
}

/** The loose words of a query that say little, such as "how", "do" and "the". None if that would be all. */
export function fillerWords(text: string, clauses: Node[]): Set<Node> {
  const loose = new Map(
    clauses.flatMap((clause) => {
      const words = typedWords(clause);
      return words && !words.quoted ? [[clause, words.slots.map((slot) => slot.term.form)] as const] : [];
    }),
  );
  const stopWords = new Set<string>();
  if (loose.size >= SENTENCE_WORDS || isQuestion(text)) {
    for (const word of readEnglish(text).flatMap((sentence) => sentence.words)) {
      if (word.isStopWord && !CONTENT_TAGS.has(word.tag)) stopWords.add(fold(word.text));
    }
  }
  const isFiller = (form: string): boolean => stopWords.has(form) || isEnglishFunctionWord(form);
  // In "don't" or "what's" the letters after the apostrophe say nothing either.
  const fillers = [...loose].filter(
    ([clause, forms]) =>
      forms.every(isFiller) ||
      (/^\w+['’](?:t|m|d|ll|re|ve)\W*$/i.test(typedWords(clause)?.text ?? '') && stopWords.size > 0),
  );
  const isWords = (clause: Node): boolean => typedWords(clause) !== undefined;
  return new Set(fillers.length < clauses.filter(isWords).length ? fillers.map(([clause]) => clause) : []);
}
