import { stem } from 'porter2';
import { Alphabet, LETTER, SEPARATOR, WORD_ALPHABET } from './alphabet.ts';
import { formOf, indexedPartsOf } from './fold.ts';
import { hasStem } from './stems.ts';
import { MAX_TOKEN_BYTES, Tokenizer } from './tokenizer.ts';

export type AnalyzerName = 'standard' | 'stems';

export interface Token {
  /** As written. */
  text: string;
  /** Byte offsets in the UTF-8 text. */
  start: number;
  end: number;
}

interface Rules {
  alphabet: Alphabet;
  /** The spelling that the index keeps; empty for a token that does not count as a word. */
  formOf(token: string): string;
  partsOf(token: string): readonly string[];
  hasStem(form: string): boolean;
  /** Whether names, titles and the like are indexed beside the text. */
  indexesFields: boolean;
}

/** Queries and titles are written into one buffer, in place of one each. */
const SHORT_BYTES = 1024;
const short = Buffer.allocUnsafeSlow(SHORT_BYTES);

/** Turns text into words, the same way for the index, queries and highlighting. */
export class Analyzer {
  private readonly tokenizer: Tokenizer;

  constructor(readonly rules: Rules) {
    this.tokenizer = new Tokenizer(rules.alphabet);
  }

  tokens(text: string): Token[] {
    const bytes = text.length * 3 <= SHORT_BYTES ? short : Buffer.allocUnsafe(Buffer.byteLength(text));
    const length = bytes.write(text);
    const { tokenizer } = this;
    const tokens: Token[] = [];
    // Where each character is one byte, a token is a slice of the string, which is far cheaper to make.
    const ascii = text.length === length ? text : undefined;
    tokenizer.reset(bytes, length);
    for (let count = tokenizer.next(); count > 0; count = tokenizer.next()) {
      for (let i = 0; i < count; i++) {
        const start = tokenizer.bounds[i * 2];
        const end = tokenizer.bounds[i * 2 + 1];
        const cut = Math.min(end, start + MAX_TOKEN_BYTES);
        tokens.push({ text: ascii?.slice(start, cut) ?? bytes.toString(undefined, start, cut), start, end });
      }
    }
    return tokens;
  }

  /** The forms of a text's words, in order. */
  words(text: string): string[] {
    return this.tokens(text)
      .map((token) => this.rules.formOf(token.text))
      .filter((form) => form !== '');
  }
}

export const standardAnalyzer = new Analyzer({
  alphabet: WORD_ALPHABET,
  formOf,
  partsOf: indexedPartsOf,
  hasStem,
  indexesFields: true,
});

/** For `dowser batch`: split at white space, keep only letters, and index the English stem in place of the word. */
function stemsAnalyzer(): Analyzer {
  return new Analyzer({
    alphabet: new Alphabet((character) => (/\p{White_Space}/u.test(character) ? SEPARATOR : LETTER)),
    formOf: (token) =>
      stem(
        token
          .normalize('NFD')
          .replace(/\P{Alphabetic}+/gu, '')
          .toLowerCase(),
      ),
    partsOf: () => [],
    hasStem: () => false,
    indexesFields: false,
  });
}

let stems: Analyzer | undefined;

export function analyzerOf(name: AnalyzerName): Analyzer {
  if (name === 'standard') return standardAnalyzer;
  stems ??= stemsAnalyzer();
  return stems;
}
