import { stem as stemEnglish } from 'porter2';
import { fold, isAscii, lowerCase } from './fold.ts';
import { ENGLISH, isEnglishFunctionWord, LANGUAGES } from './languages.ts';
import { loadStemmer, type Stemmer } from './stemmers.ts';

/** In these scripts the word itself tells the stemmer, whatever the document's language. */
const STEMMER_BY_SCRIPT: [script: RegExp, name: string][] = [
  [/^[\u0400-\u04ff]/, 'russian'],
  [/^[\u0621-\u06d3]/, 'arabic'],
  [/^[\u0531-\u0587]/, 'armenian'],
  [/^[\u0b85-\u0bb9]/, 'tamil'],
];

const stemmers = new Map<string, Stemmer>();

function snowball(name: string, word: string): string {
  let stemmer = stemmers.get(name);
  if (!stemmer) {
    stemmer = loadStemmer(name);
    stemmers.set(name, stemmer);
  }
  return fold(stemmer(word)) || fold(word);
}

function stemmerOfScript(form: string): string | undefined {
  return STEMMER_BY_SCRIPT.find(([script]) => script.test(form))?.[1];
}

/** Numbers, codes, function words and scripts without a stemmer are matched by their form alone. */
export function hasStem(form: string): boolean {
  if (form.length < 2 || form.length > 40) return false;
  if (/^[a-z]+$/.test(form)) return !isEnglishFunctionWord(form);
  return !isAscii(form) && stemmerOfScript(form) !== undefined;
}

/**
 * The stems of a token whose form `hasStem`. Stemmers need the accents and people leave them out, so an accented
 * word also gets the stem of its form. Tokens with the same form thus always share a stem.
 */
export function stemsOf(token: string, form: string, language: number): string[] {
  const name = isAscii(form) ? LANGUAGES[language] : (stemmerOfScript(form) as string);
  if (name === LANGUAGES[ENGLISH]) return [stemEnglish(form)];
  const plain = snowball(name, form);
  const accented = token === form || isAscii(token) ? plain : snowball(name, lowerCase(token));
  return accented === plain ? [plain] : [plain, accented];
}
