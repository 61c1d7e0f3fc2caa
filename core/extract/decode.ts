import { isAscii, isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { asBuffer } from './source.ts';

// Nearly all text is UTF-8, so the libraries for the rest load when they are first needed.
const require = createRequire(import.meta.url);
const detector = (): typeof import('jschardet').chardet => require('jschardet').chardet;
const iconv = (): typeof import('iconv-lite') => require('iconv-lite');
const sniffer = (): typeof import('encoding-sniffer') => require('encoding-sniffer');

export interface DecodeHints {
  /** A Content-Type header, whose `charset` counts. */
  contentType?: string;
  /** HTML or XML, which may declare its own encoding. */
  markup?: boolean;
}

const ESCAPE = 0x1b;
const DECLARATION_BYTES = 65_536;

/** The encodings that people still meet: the detector's name for each, and the decoder's. */
const ENCODINGS = new Map([
  ...['utf-8', 'utf-16', 'utf-32', 'cp866', 'koi8-r', 'koi8-u', 'iso8859-2', 'iso8859-5', 'iso8859-7', 'gb18030']
    .concat(Array.from({ length: 9 }, (_, index) => `cp${1250 + index}`))
    .map((name): [string, string] => [name, name]),
  ['utf-16-le', 'utf-16le'],
  ['utf-16-be', 'utf-16be'],
  ['cp874', 'windows-874'],
  ['cp932', 'shift_jis'],
  ['euc_jis_2004', 'euc-jp'],
  ['iso2022_jp_2', 'iso-2022-jp'],
  ['big5hkscs', 'big5'],
  ['cp949', 'euc-kr'],
]);

/** Code pages that iconv-lite does not know by their number. */
const CODE_PAGE_NAMES = new Map([
  [1200, 'utf-16le'],
  [10000, 'macintosh'],
  [32768, 'macintosh'],
  [65001, 'utf-8'],
]);

/** True where the bytes need no decoding. UTF-16 and ISO-2022 can pass for ASCII, but hold zeros or escapes. */
export function isPlainUtf8(bytes: Buffer): boolean {
  const head = bytes.subarray(0, 1024);
  return isUtf8(bytes) && !((head.includes(0) || head.includes('\x1b$')) && isAscii(bytes));
}

/** True for the start of a text in UTF-16 or UTF-32. */
export function isWide(head: Buffer): boolean {
  return !isPlainUtf8(head) && /^utf-(16|32)/.test(detectEncoding(head));
}

export function withoutBom(bytes: Buffer): Buffer {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

/** The detector reads only so far and learns nothing from ASCII, so its sample starts just before the other bytes. */
function detectEncoding(bytes: Buffer): string {
  const first = bytes.findIndex((byte) => byte > 0x7f || byte === 0 || byte === ESCAPE);
  const sample = bytes.subarray(Math.max(0, first - 1024) & ~3);
  const { encoding } = detector().detect(sample, { includeEncodings: ENCODINGS.keys(), compatNames: false });
  return ENCODINGS.get(encoding ?? '') ?? 'utf-8';
}

/** The product's one way from bytes to text. */
export function decode(content: Uint8Array, { contentType, markup }: DecodeHints = {}): string {
  const bytes = asBuffer(content);
  if (isPlainUtf8(bytes)) return withoutBom(bytes).toString();
  const detected = detectEncoding(bytes);
  if (detected.startsWith('utf-32')) return iconv().decode(bytes, detected as 'utf-32');
  return sniffer().decodeBuffer(bytes, {
    transportLayerEncodingLabel: contentType?.match(/charset\s*=\s*["']?([\w:.-]+)/i)?.[1],
    defaultEncoding: detected,
    // Four bytes hold a byte order mark and no declaration.
    maxBytes: markup ? DECLARATION_BYTES : 4,
  });
}

/** For formats that state their Windows code page. */
export function decodeCodePage(bytes: Uint8Array, codePage: number): string {
  const name = CODE_PAGE_NAMES.get(codePage) ?? `cp${codePage}`;
  return iconv().decode(asBuffer(bytes), iconv().encodingExists(name) ? name : 'cp1252');
}
