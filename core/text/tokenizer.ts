import { type Alphabet, EMOJI, JOINER, LETTER, UNSPACED } from './alphabet.ts';

export const LINE_FEED = 0x0a;
export const FORM_FEED = 0x0c;
const HASH = 0x23;
const PLUS = 0x2b;

/** Tokens come in batches, which keeps the scanning loop tight and gives long texts places to resume from. */
export const BATCH_SHIFT = 9;
const BATCH_TOKENS = 1 << BATCH_SHIFT;
/** Past this many, a batch ends with its line. */
const LEAST_BATCH_TOKENS = 256;

/** Longer runs (hashes, base64) are known by their start. */
export const MAX_TOKEN_BYTES = 256;

/**
 * Finds the words in UTF-8 bytes without making strings of them. Each token takes one position. In unspaced
 * scripts a token is a character with the one after it, and the last character of a run stands alone.
 * Starting again from any batch's `offset` gives the same tokens.
 */
export class Tokenizer {
  readonly starts = new Int32Array(BATCH_TOKENS);
  readonly ends = new Int32Array(BATCH_TOKENS);
  /** Where the next batch starts. */
  offset = 0;
  /** How many break bytes lie before `offset`. */
  breaks = 0;
  private bytes: Uint8Array = Buffer.alloc(0);
  private end = 0;
  private breakByte = LINE_FEED;
  /** How many bytes the character last classified takes. */
  private width = 1;

  constructor(private readonly alphabet: Alphabet) {}

  reset(bytes: Uint8Array, end: number, breakByte: number = LINE_FEED): void {
    this.bytes = bytes;
    this.end = end;
    this.breakByte = breakByte;
    this.offset = 0;
    this.breaks = 0;
  }

  /** Fills `starts` and `ends`, and gives how many tokens they hold: 0 at the end of the text. */
  next(): number {
    const { bytes, end, starts, ends, breakByte } = this;
    const classes = this.alphabet.classes;
    let at = this.offset;
    let breaks = this.breaks;
    let count = 0;
    while (at < end && count < BATCH_TOKENS) {
      let byte = bytes[at];
      const start = at;
      if (byte < 0x80) {
        at++;
        if (classes[byte] !== LETTER) {
          if (byte === LINE_FEED || byte === FORM_FEED) {
            if (byte === breakByte) breaks++;
            if (count >= LEAST_BATCH_TOKENS) break;
          }
          continue;
        }
        while (at < end) {
          byte = bytes[at];
          if (byte >= 0x80 || classes[byte] !== LETTER) break;
          at++;
        }
        if (byte >= 0x80) at = this.endOfWord(at);
        else if (at === start + 1 && (byte === HASH || byte === PLUS)) at = this.endOfLanguageName(at);
        ends[count] = at;
      } else {
        const kind = this.classAt(at);
        at += this.width;
        if (kind === LETTER) ends[count] = at = this.endOfWord(at);
        else if (kind === EMOJI) ends[count] = at;
        else if (kind === UNSPACED) {
          at = this.endOfJoiners(at);
          ends[count] = this.endOfPair(at);
        } else continue;
      }
      starts[count++] = start;
    }
    this.offset = at;
    this.breaks = breaks;
    return count;
  }

  private classAt(at: number): number {
    const { bytes } = this;
    const lead = bytes[at];
    const width = lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    this.width = Math.min(width, this.end - at);
    if (width === 1) return this.alphabet.classOf(lead < 0x80 ? lead : 0xfffd);
    let codePoint = lead & (0x7f >> width);
    for (let i = 1; i < this.width; i++) codePoint = (codePoint << 6) | (bytes[at + i] & 0x3f);
    return this.alphabet.classOf(codePoint);
  }

  private endOfWord(from: number): number {
    let at = from;
    while (at < this.end) {
      const kind = this.classAt(at);
      if (kind !== LETTER && kind !== JOINER) break;
      at += this.width;
    }
    return at;
  }

  private endOfJoiners(from: number): number {
    let at = from;
    while (at < this.end && this.classAt(at) === JOINER) at += this.width;
    return at;
  }

  /** Unspaced text wraps anywhere, so a pair reaches across one line end. */
  private endOfPair(endOfFirst: number): number {
    const second = endOfFirst < this.end && this.bytes[endOfFirst] === LINE_FEED ? endOfFirst + 1 : endOfFirst;
    if (second >= this.end || this.classAt(second) !== UNSPACED) return endOfFirst;
    return this.endOfJoiners(second + this.width);
  }

  /** `C#` and `C++` keep their signs. */
  private endOfLanguageName(sign: number): number {
    const { bytes, end } = this;
    const isDigit = bytes[sign - 1] <= 0x39;
    if (isDigit) return sign;
    if (bytes[sign] === HASH) return sign + 1;
    return sign + 1 < end && bytes[sign + 1] === PLUS ? sign + 2 : sign;
  }
}
