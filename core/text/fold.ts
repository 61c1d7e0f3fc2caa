/** Words are told apart by this many characters. */
const MAX_WORD_LENGTH = 64;
const FEW_CHARACTERS = 64;
/** A token with more parts than this is a hash, not a name. */
const MAX_PARTS = 10;

/** Accents of Latin, Greek and Cyrillic, and the optional points of Hebrew and Arabic. Other marks spell words. */
const ACCENTS =
  /[\u0300-\u036f]|[\u0591-\u05c7]|[\u0610-\u061a]|[\u064b-\u065f]|\u0670|[\u1ab0-\u1aff]|[\u1dc0-\u1dff]/g;
/** Letters that Unicode does not decompose but people type without their decoration. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  þ: 'th',
  ς: 'σ',
};
const DECORATED = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

export function isAscii(text: string): boolean {
  // A call into the runtime costs as much as a word's characters do here, and is then ten times as quick.
  if (text.length > FEW_CHARACTERS) return Buffer.byteLength(text) === text.length;
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) >= 0x80) return false;
  return true;
}

function withoutInvisibles(text: string): string {
  // Latin letters have none, and the class that finds them is slow to load.
  if (/^[A-Za-zÀ-ı]*$/.test(text)) return text;
  return text.normalize('NFKC').replace(/[\p{Default_Ignorable_Code_Point}\u0640\n]/gu, '');
}

/** Lower case with accents kept, as stemmers expect. */
export function lowerCase(text: string): string {
  return (isAscii(text) ? text : withoutInvisibles(text)).toLowerCase();
}

/** Removes the differences of case, accent and encoding that a person searching does not care about. */
export function fold(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return lowerCase(text)
    .normalize('NFD')
    .replace(ACCENTS, '')
    .replace(DECORATED, (letter) => PLAIN_LETTERS[letter])
    .normalize('NFC');
}

/** The spelling under which the index keeps a token. */
export function formOf(token: string): string {
  const form = fold(token);
  return form.length <= MAX_WORD_LENGTH ? form : form.slice(0, MAX_WORD_LENGTH).toWellFormed();
}

const NO_PARTS: readonly string[] = [];
const ONE_PART = /^(?:[A-ZÀ-Þ]?[a-zß-ÿ]+|[A-Z]+s?|\d+|0x.*)$/;
const ASCII_PARTS = /[A-Z]+(?![a-z]{2})[a-z]?|[A-Z]?[a-z]+|\d+/g;

/** The pieces of `camelCase`, `HTMLParser`, `v2` or `C#`, which are found at the position of the whole. */
export function partsOf(token: string): readonly string[] {
  if (token.length > MAX_WORD_LENGTH || ONE_PART.test(token)) return NO_PARTS;
  const parts = isAscii(token)
    ? token.match(ASCII_PARTS)
    : withoutInvisibles(token).split(
        /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/u,
      );
  if (!parts || parts.length > MAX_PARTS) return NO_PARTS;
  if (parts.length === 1) return /[#+]$/.test(token) ? parts : NO_PARTS;
  const looksLikeHash = parts.length > 3 && token.length < parts.length * 2.5;
  return looksLikeHash ? NO_PARTS : parts;
}

/** What a token is found by besides its form: its parts, and `iPhone` for `iPhone15`. */
export function indexedPartsOf(token: string): readonly string[] {
  const parts = partsOf(token);
  if (parts.length <= 2) return parts;
  const last = parts[parts.length - 1];
  return /^\d/.test(last) && token.endsWith(last) ? [...parts, token.slice(0, -last.length)] : parts;
}

/** The forms that find a token: its own, and its parts'. */
export function foundBy(token: string): string[] {
  const forms = [formOf(token)];
  for (const part of indexedPartsOf(token)) forms.push(formOf(part));
  return forms;
}
