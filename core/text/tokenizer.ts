import { type Alphabet, EMOJI, JOINER, LETTER, UNSPACED, ZERO_WIDTH_SPACE } from './alphabet.ts';
import { AsciiScanner, FORM_FEED, HASH, LINE_FEED, PLUS } from './ascii-scanner.ts';

/** Tokens come in batches, which keeps the scanning loop tight and gives long texts places to resume from. */
export const BATCH_SHIFT = 9;
const BATCH_TOKENS = 1 << BATCH_SHIFT;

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
  private bytes: Uint8Array = Buffer.alloc(0);
  private end = 0;
  private pages = 0;
  private readonly ascii: AsciiScanner;
  /** How many bytes the character last classified takes. */
  private width = 1;

  constructor(private readonly alphabet: Alphabet) {
    this.ascii = new AsciiScanner(alphabet, this.bounds);
  }

  reset(bytes: Uint8Array, end: number): void {
    this.bytes = bytes;
    this.end = end;
    this.offset = this.pages = 0;
    this.ascii.reset(bytes);
  }

  /** How many line feeds, or form feeds, lie before `offset`. */
  breaks(byte: number): number {
    return byte === LINE_FEED ? this.ascii.lines : this.pages;
  }

  /** Fills `bounds` with at most `most` tokens, and gives how many: 0 at the end of the text. */
  next(most = BATCH_TOKENS): number {
    const { bytes, end, bounds, ascii } = this;
    const room = Math.min(most, BATCH_TOKENS) * 2;
    // Once three quarters full, a batch ends with its line.
    const enough = room - (room >> 2);
    let at = this.offset;
    ascii.count = 0;
    while (at < end && ascii.count < room) {
      if (bytes[at] < 0x80) at = ascii.scan(at, end, enough, room);
      if (ascii.count & 1) {
        at = this.endOfLanguageName(bounds[ascii.count - 1], this.endOfWord(at));
        bounds[ascii.count++] = at;
      } else if (at === end || ascii.count === room) break;
      else if (bytes[at] === LINE_FEED || bytes[at] === FORM_FEED) {
        if (bytes[at++] === LINE_FEED) ascii.lines++;
        else this.pages++;
        if (ascii.count >= enough) break;
      } else at = this.takeCharacter(at);
    }
    this.offset = at;
    return ascii.count >> 1;
  }

  /** Adds the token that starts here, if one does, and gives where to go on. */
  private takeCharacter(start: number): number {
    const { bounds, ascii } = this;
    const kind = this.classAt(start);
    let at = start + this.width;
    if (kind === LETTER) at = this.endOfLanguageName(start, this.endOfWord(at));
    else if (kind === UNSPACED) at = this.endOfJoiners(at);
    else if (kind !== EMOJI) return at;
    bounds[ascii.count++] = start;
    bounds[ascii.count++] = kind === UNSPACED ? this.endOfPair(at) : at;
    return at;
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
