import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { asBuffer } from './source.ts';

// Nearly all text is UTF-8, so the libraries for the rest load when they are first needed.
const require = createRequire(import.meta.url);
const chardet = (): typeof import('chardet') => require('chardet');
const iconv = (): typeof import('iconv-lite') => require('iconv-lite');
const sniffer = (): typeof import('encoding-sniffer') => require('encoding-sniffer');

export interface DecodeHints {
  /** A Content-Type header, whose `charset` counts. */
  contentType?: string;
  /** HTML or XML, which may declare its own encoding. */
  markup?: boolean;
}

const ESCAPE = 0x1b;
const SAMPLE_BYTES = 16_384;
const DECLARATION_BYTES = 65_536;

/** True where the bytes need no decoding. UTF-16 and ISO-2022 can be valid UTF-8 too, but hold zeros or escapes. */
export function isPlainUtf8(bytes: Buffer): boolean {
  const head = bytes.subarray(0, 1024);
  return isUtf8(bytes) && !head.includes(0) && !(head.includes(ESCAPE) && head.includes('\x1b$'));
}

export function withoutBom(bytes: Buffer): Buffer {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

/** Detection is slow and learns nothing from ASCII, so it gets a sample from where the other bytes begin. */
export function detectEncoding(bytes: Buffer): string {
  const first = bytes.findIndex((byte) => byte > 0x7f || byte === 0 || byte === ESCAPE);
  const start = Math.max(0, first - 1024) & ~3;
  return chardet().detect(bytes.subarray(start, start + SAMPLE_BYTES)) ?? 'utf-8';
}

/** The product's one way from bytes to text. */
export function decode(content: Uint8Array, { contentType, markup }: DecodeHints = {}): string {
  const bytes = asBuffer(content);
  if (isPlainUtf8(bytes)) return withoutBom(bytes).toString();
  const detected = detectEncoding(bytes);
  if (detected.startsWith('UTF-32')) return iconv().decode(bytes, detected as 'utf-32');
  return sniffer().decodeBuffer(bytes, {
    transportLayerEncodingLabel: contentType?.match(/charset\s*=\s*["']?([\w:.-]+)/i)?.[1],
    defaultEncoding: detected,
    // Four bytes hold a byte order mark and no declaration.
    maxBytes: markup ? DECLARATION_BYTES : 4,
  });
}

/** For formats that name a Windows code page by its number. */
export function decodeCodePage(bytes: Uint8Array, codePage: number): string {
  const name = CODE_PAGE_NAMES.get(codePage) ?? `cp${codePage}`;
  return iconv().decode(asBuffer(bytes), iconv().encodingExists(name) ? name : 'cp1252');
}

const CODE_PAGE_NAMES = new Map([
  [1200, 'utf-16le'],
  [10000, 'macintosh'],
  [32768, 'macintosh'],
  [65001, 'utf-8'],
]);
