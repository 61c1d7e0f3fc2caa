import { createRequire } from 'node:module';
import { decodeCodePage } from '../../decode.ts';
import { Lexer, Token, Unsupported } from './lexer.ts';

/** The text of each character code; a gap where it is not known. */
export type Texts = (string | undefined)[];

const glyphList: { glyphName: string; unicodeValue: string }[] = createRequire(import.meta.url)('aglfn');
const GLYPHS = new Map([
  ...glyphList.map(({ glyphName, unicodeValue }): [string, string] => [glyphName, fromHex(unicodeValue)]),
  // The list for new fonts leaves out the ligatures that old ones are full of, and TeX's own names.
  ...Object.entries({ ff: 'ff', fi: 'fi', fl: 'fl', ffi: 'ffi', ffl: 'ffl' }),
  ...Object.entries({ angbracketleft: '⟨', angbracketright: '⟩', visiblespace: '␣', bardbl: '‖', circlecopyrt: '○' }),
]);
/** TeX's large signs, such as `parenleftBigg` and `summationdisplay`, are named after the ordinary ones. */
const SIZE_SUFFIX = /(?:[bB]igg?|display|text)$/;
const CODE_PAGES = new Map([
  ['WinAnsiEncoding', 1252],
  ['MacRomanEncoding', 10000],
]);
const MAX_CODE = 0xffff;
const MAX_TARGET_BYTES = 32;

/** Control codes, and scripts written from right to left, which a page holds in the order they are seen. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they show that a font's map is wrong
const NEEDS_PDFIUM = /[\0-\x08\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\ufffd-\uffff]/;

/** Passes on a character's text only if it can go into a line as it is. */
export function certain(text: string | undefined): string {
  if (!text || NEEDS_PDFIUM.test(text)) throw new Unsupported('an unknown character');
  return text.replace(/\s/g, ' ');
}

function fromHex(hex: string): string {
  return String.fromCodePoint(Number.parseInt(hex, 16));
}

/** By Adobe's rules for glyph names: `a.sc` is a variant of `a`, and `f_i` a ligature. */
export function glyphText(name: string): string | undefined {
  const parts = name
    .split('.')[0]
    .split('_')
    .map((part) => {
      const hex = part.match(/^(?:uni([\dA-F]{4})|u([\dA-F]{4,5}))$/);
      return hex ? fromHex(hex[1] ?? hex[2]) : GLYPHS.get(part.replace(SIZE_SUFFIX, ''));
    });
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** Of the standard encoding only the ASCII half is given; the rest is seldom used. */
export function namedEncoding(name: string): Texts {
  const codePage = CODE_PAGES.get(name);
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, code) => code));
  const ascii = bytes.toString('latin1', 0, 127).replace("'", '’').replace('`', '‘');
  const characters = codePage ? decodeCodePage(bytes, codePage) : name === 'StandardEncoding' ? ascii : '';
  return Array.from(characters, (character) => (character < ' ' || character === '\ufffd' ? undefined : character));
}

/** A Type 1 font lists its own encoding in the clear text at its start. */
export function builtInEncoding(program: string): Texts {
  const clear = program.slice(0, Math.max(0, program.indexOf('eexec')));
  if (/\/Encoding\s+StandardEncoding/.test(clear)) return namedEncoding('StandardEncoding');
  const texts: Texts = [];
  for (const [, code, name] of clear.matchAll(/dup (\d{1,3}) ?\/(\S{1,64}) put/g))
    texts[Number(code)] = glyphText(name);
  return texts;
}

function codeOf(bytes: string): number {
  if (bytes.length > 2) throw new Unsupported('a long code');
  return bytes.length === 2 ? (bytes.charCodeAt(0) << 8) | bytes.charCodeAt(1) : bytes.charCodeAt(0);
}

/** From UTF-16BE, with `step` added to its last unit. */
function targetOf(bytes: string, step = 0): string {
  if (bytes.length > MAX_TARGET_BYTES) throw new Unsupported('a long replacement');
  let text = '';
  for (let at = 0; at < bytes.length; at += 2) {
    text += String.fromCharCode(codeOf(bytes.slice(at, at + 2)) + (at + 2 >= bytes.length ? step : 0));
  }
  return text;
}

/** A string meant for people: UTF-16BE after a byte order mark, or else one byte a character. */
export function textString(bytes: string): string {
  const text = bytes.startsWith('\xfe\xff') ? targetOf(bytes.slice(2)) : bytes.replace(/[\x80-\xa0]/g, '\ufffd');
  return text && certain(text);
}

/** Reads a ToUnicode map (ISO 32000, 9.10.3). */
export function unicodeMap(source: string): Texts {
  const texts: Texts = [];
  const lexer = new Lexer(source);
  const string = (): boolean => lexer.next() === Token.string;
  let count = 0;
  for (let token = lexer.next(); token !== Token.end; token = lexer.next()) {
    const section = token === Token.keyword ? lexer.text : '';
    if (section === 'usecmap') throw new Unsupported('a map built on another');
    while ((section === 'beginbfchar' || section === 'beginbfrange') && string()) {
      const first = codeOf(lexer.text);
      const last = section === 'beginbfrange' && string() ? codeOf(lexer.text) : first;
      count += Math.max(0, last - first);
      if (count > 2 * MAX_CODE) throw new Unsupported('overlapping ranges');
      if (string()) for (let code = first; code <= last; code++) texts[code] = targetOf(lexer.text, code - first);
      else for (let code = first; string(); code++) texts[code] = targetOf(lexer.text);
    }
  }
  return texts;
}
