const UNKNOWN = 0;
export const SEPARATOR = 1;
export const LETTER = 2;
/** Accents and invisible characters: they stay with the character before them, and never start a word. */
export const JOINER = 3;
/** From a script written without spaces, which is indexed as overlapping pairs of characters. */
export const UNSPACED = 4;
/** A word by itself. */
export const EMOJI = 5;
/** It separates words of letters, but not the characters of unspaced text. */
export const ZERO_WIDTH_SPACE = 6;

const CODE_POINTS = 0x110000;

/** Says what part each character plays in a word, working each one out the first time it is met. */
export class Alphabet {
  private readonly classes = new Uint8Array(CODE_POINTS);

  constructor(private readonly classify: (character: string) => number) {}

  classOf(codePoint: number): number {
    if (codePoint >= CODE_POINTS) return SEPARATOR;
    if (this.classes[codePoint] === UNKNOWN) this.classes[codePoint] = this.classify(String.fromCodePoint(codePoint));
    return this.classes[codePoint];
  }
}

/** Building a Unicode property class takes a good part of a millisecond, which an ASCII query need not pay. */
function classifyBeyondAscii(character: string): number {
  if (character === '\u200b') return ZERO_WIDTH_SPACE;
  // The commonest need no such class either: accented Latin letters, and the spaces, dashes and quotes of typesetting.
  if (/[À-ÖØ-öø-ɏ]/.test(character)) return LETTER;
  if (/[\u00a0-\u00a9«®°¶·»\u2010-\u2029]/.test(character)) return SEPARATOR;
  // Letters that people type in place of an apostrophe.
  if (/[\u02b9-\u02bd]/.test(character)) return SEPARATOR;
  // Tatweel, Hangul vowel and final jamo, and kana voicing marks complete the character before them.
  if (/\p{Default_Ignorable_Code_Point}|[\u0640\u1160-\u11ff\uff9e\uff9f]|\u3099|\u309a/u.test(character))
    return JOINER;
  if (/\p{Emoji_Presentation}/u.test(character)) return EMOJI;
  if (!/[\p{L}\p{M}\p{N}]/u.test(character)) return SEPARATOR;
  if (/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u.test(character)) return UNSPACED;
  if (/\p{M}/u.test(character)) return JOINER;
  return /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]/u.test(character) ? UNSPACED : LETTER;
}

export const WORD_ALPHABET = new Alphabet((character) => {
  if (character >= '\x80') return classifyBeyondAscii(character);
  return /[a-z0-9]/i.test(character) ? LETTER : SEPARATOR;
});

export function isUnspaced(word: string): boolean {
  return WORD_ALPHABET.classOf(word.codePointAt(0) ?? 0) === UNSPACED;
}
