import { type Alphabet, EMOJI, JOINER, LETTER, UNSPACED, ZERO_WIDTH_SPACE } from './alphabet.ts';

export const LINE_FEED = 0x0a;
export const FORM_FEED = 0x0c;
const HASH = 0x23;
const PLUS = 0x2b;

/** Tokens come in batches, which keeps the scanning loop tight and gives long texts places to resume from. */
export const BATCH_SHIFT = 9;
const BATCH_TOKENS = 1 << BATCH_SHIFT;

// What the scanning loop knows of a byte.
const IN_WORD = 1;
const BREAK = 2;
const LINE_END = 4;
/** Needs a closer look: it is beyond ASCII, or may be the sign of `C#`. */
const UNUSUAL = 8;

function traitsOfBytes(alphabet: Alphabet, breakByte: number): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => {
    if (byte >= 0x80) return UNUSUAL;
    if (alphabet.classOf(byte) === LETTER) return IN_WORD;
    if (byte === LINE_FEED || byte === FORM_FEED) return LINE_END | (byte === breakByte ? BREAK : 0);
    return byte === HASH || byte === PLUS ? UNUSUAL : 0;
  });
}

/** Longer runs (hashes, base64) are known by their start. */
export const MAX_TOKEN_BYTES = 256;

/**
 * Finds the words in UTF-8 bytes without making strings of them. Each token takes one position. In unspaced
 * scripts a token is a character with the one after it, and the last character of a run stands alone.
 * Starting again from any batch's `offset` gives the same tokens.
 */
export class Tokenizer {
  /** The start and the end of each token of the batch. */
  readonly bounds = new Int32Array(BATCH_TOKENS * 2 + 1);
  /** Where the next batch starts. */
  offset = 0;
  /** How many break bytes lie before `offset`. */
  breaks = 0;
  private bytes: Uint8Array = Buffer.alloc(0);
  private end = 0;
  private readonly byLines: Uint8Array;
  private readonly byPages: Uint8Array;
  private traits: Uint8Array;
  /** How many bytes the character last classified takes. */
  private width = 1;

  constructor(private readonly alphabet: Alphabet) {
    this.traits = this.byLines = traitsOfBytes(alphabet, LINE_FEED);
    this.byPages = traitsOfBytes(alphabet, FORM_FEED);
  }

  reset(bytes: Uint8Array, end: number, breakByte: number = LINE_FEED): void {
    this.bytes = bytes;
    this.end = end;
    this.traits = breakByte === LINE_FEED ? this.byLines : this.byPages;
    this.offset = 0;
    this.breaks = 0;
  }

  /** Fills `bounds` with at most `most` tokens, and gives how many: 0 at the end of the text. */
  next(most = BATCH_TOKENS): number {
    const room = most * 2;
    const { bytes, end, bounds, traits } = this;
    let at = this.offset;
    let breaks = 0;
    let count = 0;
    while (at < end && count < room) {
      // Once half full, a batch ends with its line. Each byte gives at most one bound, so `limit` keeps them in.
      const stopsAt = count >= BATCH_TOKENS ? UNUSUAL | LINE_END : UNUSUAL;
      const limit = Math.min(end, at + room - count);
      let inWord = 0;
      for (; at < limit; at++) {
        const trait = traits[bytes[at]];
        if (trait & stopsAt) break;
        // Word lengths cannot be predicted, so every offset is written, and kept by moving on at a word's edge.
        bounds[count] = at;
        count += (trait & IN_WORD) ^ inWord;
        inWord = trait & IN_WORD;
        breaks += trait & BREAK;
      }
      if (inWord) {
        at = this.endOfLanguageName(bounds[count - 1], this.endOfWord(at));
        bounds[count++] = at;
      } else if (at < limit && traits[bytes[at]] & LINE_END) {
        breaks += traits[bytes[at++]] & BREAK;
        break;
      } else if (at < limit) {
        const kind = this.classAt(at);
        bounds[count] = at;
        at += this.width;
        if (kind === LETTER) at = this.endOfWord(at);
        else if (kind === UNSPACED) at = this.endOfJoiners(at);
        else if (kind !== EMOJI) continue;
        bounds[count + 1] = kind === UNSPACED ? this.endOfPair(at) : at;
        count += 2;
      }
    }
    this.offset = at;
    this.breaks += breaks / BREAK;
    return count >> 1;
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
    for (; at < this.end; at += this.width) {
      const kind = this.classAt(at);
      if (kind !== JOINER && kind !== ZERO_WIDTH_SPACE) break;
    }
    return at;
  }

  /** Unspaced text wraps anywhere, so a pair reaches across one line end. */
  private endOfPair(endOfFirst: number): number {
    const second = endOfFirst < this.end && this.bytes[endOfFirst] === LINE_FEED ? endOfFirst + 1 : endOfFirst;
    if (second >= this.end || this.classAt(second) !== UNSPACED) return endOfFirst;
    return this.endOfJoiners(second + this.width);
  }

  /** `C#` and `C++` keep their signs. */
  private endOfLanguageName(start: number, sign: number): number {
    const { bytes, end } = this;
    const isOneLetter = sign === start + 1 && bytes[start] > 0x39;
    if (!isOneLetter || sign >= end) return sign;
    if (bytes[sign] === HASH) return sign + 1;
    return sign + 1 < end && bytes[sign] === PLUS && bytes[sign + 1] === PLUS ? sign + 2 : sign;
  }
}
