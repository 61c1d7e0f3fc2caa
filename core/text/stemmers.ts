// Snowball's stemmers, each loaded when its language is first met. Their versions are pinned, like that of porter2:
// a word is found by the stem that was stored for it, so a stemmer that changes needs a migration.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

export type Stemmer = (word: string) => string;

/** Written out, so that the bundler can follow them. */
const MODULES: Record<string, () => { stemmer: Stemmer }> = {
  arabic: () => require('@orama/stemmers/arabic'),
  armenian: () => require('@orama/stemmers/armenian'),
  danish: () => require('@orama/stemmers/danish'),
  dutch: () => require('@orama/stemmers/dutch'),
  finnish: () => require('@orama/stemmers/finnish'),
  french: () => require('@orama/stemmers/french'),
  german: () => require('@orama/stemmers/german'),
  hungarian: () => require('@orama/stemmers/hungarian'),
  irish: () => require('@orama/stemmers/irish'),
  italian: () => require('@orama/stemmers/italian'),
  norwegian: () => require('@orama/stemmers/norwegian'),
  portuguese: () => require('@orama/stemmers/portuguese'),
  romanian: () => require('@orama/stemmers/romanian'),
  russian: () => require('@orama/stemmers/russian'),
  spanish: () => require('@orama/stemmers/spanish'),
  swedish: () => require('@orama/stemmers/swedish'),
  tamil: () => require('@orama/stemmers/tamil'),
  turkish: () => require('@orama/stemmers/turkish'),
};

/** Basque, Catalan, Czech and Slovene are only in a library that is slower, and loads all its languages at once. */
export function loadStemmer(language: string): Stemmer {
  if (language in MODULES) return MODULES[language]().stemmer;
  const library: typeof import('snowball-stemmers') = require('snowball-stemmers');
  const stemmer = library.newStemmer(language);
  return (word) => stemmer.stem(word);
}
