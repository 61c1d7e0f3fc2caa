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

/** Exported for its test. Its Unicode property classes take V8 several milliseconds to build. */
export function classifyByProperties(character: string): number {
  if (character === '\u200b') return ZERO_WIDTH_SPACE;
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

/** What `classifyByProperties` would say of the commonest characters, so that most searches need not ask it. */
const COMMON: [characters: RegExp, kind: number][] = [
  // ASCII, accented Latin, Greek, Cyrillic, and the ligatures of typesetting.
  [/[0-9A-Za-zÀ-ÖØ-öø-ɏΑ-ΡΣ-ώЀ-ҁﬀ-ﬆ]/, LETTER],
  // The rest of ASCII, spaces, punctuation, currencies, arrows, mathematics, boxes, and what fonts keep for themselves.
  [
    /[\0-©«¬®-±´¶-¸»¿×÷\u2010-\u2029\u202f-\u205f₠-₿™←-⌙─-◼\u3000-\u3003\u3008-\u3011\ue000-\uf8ff\ufffc\ufffd]/,
    SEPARATOR,
  ],
  // Kana, Han and Hangul.
  [/[ぁ-ゖァ-ヺ\u4e00-\u9fff가-힣]/, UNSPACED],
];

export const WORD_ALPHABET = new Alphabet((character) => {
  for (const [characters, kind] of COMMON) if (characters.test(character)) return kind;
  return classifyByProperties(character);
});

export function isUnspaced(word: string): boolean {
  return WORD_ALPHABET.classOf(word.codePointAt(0) ?? 0) === UNSPACED;
}
