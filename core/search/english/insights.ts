import type { Insights } from '../../api/documents.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import { standardAnalyzer } from '../../text/analyzer.ts';
import type { Node } from '../query/tree.ts';
import { termOf, wordsOf } from '../query/words.ts';
import { salientTerms } from '../rank/salience.ts';
import type { Scope } from '../scope.ts';
import { readEnglish, type Sentence } from './reader.ts';

/** Insights come from the start of a text. */
const READ_BYTES = 16 << 10;
const KEY_PHRASES = 8;
const PHRASE_WORDS = 3;
const SUMMARY_SENTENCES = 2;
const SUMMARY_LENGTH = 400;
const SIMILAR_TERMS = 16;
const NAMING_TAGS = new Set(['NOUN', 'PROPN', 'ADJ']);

/** Runs of adjectives and nouns that end in a noun. */
function phrasesOf({ words }: Sentence): string[] {
  const phrases: string[] = [];
  let run: string[] = [];
  for (const [index, word] of words.entries()) {
    const names = (candidate = word): boolean =>
      NAMING_TAGS.has(candidate.tag) && !candidate.isStopWord && /^\p{L}{2}/u.test(candidate.text);
    run = names() ? [...run, word.text].slice(-PHRASE_WORDS) : [];
    const endsRun = index + 1 === words.length || !names(words[index + 1]);
    if (run.length > 0 && endsRun && word.tag !== 'ADJ') phrases.push(run.join(' '));
  }
  return phrases;
}

function read(scope: Scope, ref: DocumentRef): Insights & { weights: Map<string, number> } {
  const { segment } = scope.snapshot.parts[ref.part];
  const text = segment.text(ref.doc, 0, Math.min(READ_BYTES, segment.textBytes(ref.doc))).toString();
  const weights = new Map(
    salientTerms(scope, [{ text, weight: 1 }]).flatMap(({ forms, weight, idf }) =>
      forms.map((form) => [form, weight * idf]),
    ),
  );
  const weigh = (words: string): number =>
    [...new Set(standardAnalyzer.words(words))].reduce((sum, form) => sum + (weights.get(form) ?? 0), 0);
  // Headings and list items have no full stop, so a line that ends without one also ends a sentence.
  const paragraphs = text
    .split(/\f|\n\s*\n|(?<![a-z,])\n|\n(?![a-z(])/)
    .map((paragraph) => paragraph.replace(/\s+/g, ' ').trim());
  const sentences = paragraphs.flatMap((paragraph) => readEnglish(paragraph));

  const phrases = new Map<string, { text: string; count: number }>();
  for (const phrase of sentences.flatMap(phrasesOf)) {
    const known = phrases.get(phrase.toLowerCase());
    phrases.set(phrase.toLowerCase(), { text: known?.text ?? phrase, count: (known?.count ?? 0) + 1 });
  }
  const keyPhrases: string[] = [];
  const covered = new Set<string>();
  const ranked = [...phrases.values()].map((phrase) => ({
    ...phrase,
    score: weigh(phrase.text) * Math.sqrt(phrase.count),
  }));
  for (const { text: phrase } of ranked.sort((a, b) => b.score - a.score)) {
    const forms = standardAnalyzer.words(phrase);
    if (keyPhrases.length === KEY_PHRASES || forms.filter((form) => covered.has(form)).length * 2 > forms.length)
      continue;
    keyPhrases.push(phrase);
    for (const form of forms) covered.add(form);
  }

  // A full stop with no space after it is part of a name, and ends no sentence.
  const flat = `${text.replace(/\s+/g, ' ').trim()} `;
  const chosen = sentences
    .filter(
      (sentence) =>
        sentence.words.length >= 5 &&
        sentence.text.length <= SUMMARY_LENGTH &&
        /^[^a-z].*(?:[.!?。]\W*)$/.test(sentence.text) &&
        flat.includes(`${sentence.text} `),
    )
    .map((sentence, index) => ({
      text: sentence.text,
      index,
      score: weigh(sentence.text) / Math.sqrt(sentence.words.length) / Math.log(index + 4),
    }))
    .sort((a, b) => b.score - a.score)
    .slice(0, SUMMARY_SENTENCES)
    .sort((a, b) => a.index - b.index);
  const opening = flat
    .slice(0, SUMMARY_LENGTH / 2)
    .trimEnd()
    .toWellFormed();
  const summary = segment.details(ref.doc).summary || chosen.map((sentence) => sentence.text).join(' ') || opening;
  return { summary, keyPhrases, weights };
}

export function insightsOf(scope: Scope, ref: DocumentRef): Insights {
  const { summary, keyPhrases } = read(scope, ref);
  return { summary, keyPhrases };
}

/** Matches other documents that share words with this one's key phrases, or its most telling words. */
export function similarTo(scope: Scope, location: string): Node | undefined {
  const [ref] = scope.locate(location);
  if (!ref) return undefined;
  const { keyPhrases, weights } = read(scope, ref);
  const telling = [...weights].sort((a, b) => b[1] - a[1]).map(([form]) => form);
  const { title, name } = scope.snapshot.parts[ref.part].segment.labels.get(ref.doc);
  const forms = [...standardAnalyzer.words(keyPhrases.join(' ')), ...telling.slice(0, SIMILAR_TERMS)];
  const wanted = [...new Set(forms.length > 0 ? forms : standardAnalyzer.words(title || name))];
  return {
    kind: 'and',
    children: [
      { kind: 'or', children: wanted.map((form) => wordsOf(termOf(form, true))) },
      { kind: 'not', child: { kind: 'filter', filter: { on: 'location', location } } },
    ],
  };
}
