import { createRequire } from 'node:module';
import type { ItemSentence, WinkMethods } from 'wink-nlp';

let instance: WinkMethods | undefined;

/** Instances leak and the model takes a moment to load, so there is one, made when first needed. */
function wink(): WinkMethods {
  const require = createRequire(import.meta.url);
  instance ??= require('wink-nlp')(require('wink-eng-lite-web-model'), ['sbd', 'pos']) as WinkMethods;
  return instance;
}

export interface TaggedWord {
  text: string;
  /** A Universal Dependencies tag, such as NOUN. */
  tag: string;
  isStopWord: boolean;
}

export interface Sentence {
  text: string;
  words: TaggedWord[];
}

/** For bounded text only. wink-nlp is quadratic in a token's length, so long runs are left out. */
export function readEnglish(text: string): Sentence[] {
  const nlp = wink();
  const sentences: Sentence[] = [];
  const readable = text.replace(/\S+/g, (run) => (run.length > 60 ? '' : run));
  if (readable.trim() === '') return sentences;
  nlp
    .readDoc(readable)
    .sentences()
    .each((sentence: ItemSentence) => {
      const tokens = sentence.tokens();
      const tags = tokens.out(nlp.its.pos) as string[];
      const stops = tokens.out(nlp.its.stopWordFlag) as boolean[];
      const words = tokens.out().map((word, i) => ({ text: word, tag: tags[i], isStopWord: stops[i] }));
      sentences.push({ text: sentence.out(), words });
    });
  return sentences;
}
