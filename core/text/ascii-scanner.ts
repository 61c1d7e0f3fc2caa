import { type Alphabet, LETTER } from './alphabet.ts';
import { lowestBit, popcount } from './bits.ts';

export const LINE_FEED = 0x0a;
export const FORM_FEED = 0x0c;
export const HASH = 0x23;
export const PLUS = 0x2b;

// What is known of eight bytes fits in one integer: for each trait, a bit a byte, from these bits up.
const IN_WORD = 0;
const ENDS_LINE = 8;
const ENDS_PAGE = 16;
/** It may be the sign of `C#`. */
const SIGN = 24;

const GROUP_BYTES = 8;
const GROUP_MASK = 0xff;
const CHUNK_BYTES = 32;
const ASCII_PAIR = 0x7f7f;
const HIGH_BITS = 0x80808080 | 0;

function traitsOf(alphabet: Alphabet, byte: number): number {
  if (alphabet.classOf(byte) === LETTER) return 1 << IN_WORD;
  if (byte === LINE_FEED) return 1 << ENDS_LINE;
  if (byte === FORM_FEED) return 1 << ENDS_PAGE;
  return byte === HASH || byte === PLUS ? 1 << SIGN : 0;
}

/** The traits of every two ASCII bytes. */
function traitsOfPairs(alphabet: Alphabet): Int32Array {
  const singles = Int32Array.from({ length: 0x80 }, (_, byte) => traitsOf(alphabet, byte));
  const rows = new Map([...new Set(singles)].map((second) => [second, singles.map((first) => first | (second << 1))]));
  const pairs = new Int32Array(ASCII_PAIR + 1);
  for (const [second, traits] of singles.entries()) pairs.set(rows.get(traits) as Int32Array, second << 8);
  return pairs;
}

const known = new Map<Alphabet, Int32Array>();
/** Stands in for the last bytes of a buffer, past which nothing can be read. */
const tail = new Uint8Array(CHUNK_BYTES);
const tailView = new DataView(tail.buffer);

/**
 * Finds the edges of words in plain ASCII. Word lengths cannot be predicted, so it turns 32 bytes at a time into a
 * bit each, with no branch, and reads the edges off those.
 */
export class AsciiScanner {
  /** How many edges `bounds` holds. If that is odd, the scan stopped in a word. */
  count = 0;
  /** Goes up with each line feed passed. */
  lines = 0;
  private readonly pairs: Int32Array;
  private bytes: Uint8Array = tail;
  private view: DataView = tailView;

  constructor(
    alphabet: Alphabet,
    private readonly bounds: Int32Array,
  ) {
    this.pairs = known.get(alphabet) ?? traitsOfPairs(alphabet);
    known.set(alphabet, this.pairs);
  }

  reset(bytes: Uint8Array): void {
    this.lines = 0;
    if (bytes === this.bytes) return;
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /**
   * Starts outside a word, and gives where it stopped: at `end`, with `room` edges, or at a byte that needs a closer
   * look. That is one beyond ASCII, a form feed, a sign that may follow a word, or a line feed past `enough` edges.
   */
  scan(from: number, end: number, enough: number, room: number): number {
    const { bounds, pairs, bytes } = this;
    const lastWhole = bytes.length - CHUNK_BYTES;
    let { count, lines, view } = this;
    let at = from;
    for (let stops = 0; stops === 0 && at < end && count < room; ) {
      let start = at;
      if (at > lastWhole) {
        for (let i = at; i < end; i++) tail[i - at] = bytes[i];
        view = tailView;
        start = 0;
      }
      // Each byte gives at most one edge.
      const most = Math.min(CHUNK_BYTES, end - at, room - count);
      const lineStops = count >= enough ? GROUP_MASK : 0;
      let inWord = 0;
      let lineEnds = 0;
      let length = 0;
      for (; length < most; length += GROUP_BYTES) {
        const low = view.getInt32(start + length, true);
        const high = view.getInt32(start + length + 4, true);
        const traits =
          pairs[low & ASCII_PAIR] |
          (pairs[(low >> 16) & ASCII_PAIR] << 2) |
          (pairs[high & ASCII_PAIR] << 4) |
          (pairs[(high >> 16) & ASCII_PAIR] << 6);
        inWord |= (traits & GROUP_MASK) << length;
        lineEnds |= ((traits >> ENDS_LINE) & GROUP_MASK) << length;
        stops =
          ((traits >> ENDS_PAGE) | ((traits >> SIGN) & ((traits << 1) | 1)) | ((traits >> ENDS_LINE) & lineStops)) &
          GROUP_MASK;
        if ((stops | ((low | high) & HIGH_BITS)) === 0) continue;
        if (low & HIGH_BITS) stops |= 1 << (lowestBit(low & HIGH_BITS) >> 3);
        else if (high & HIGH_BITS) stops |= 16 << (lowestBit(high & HIGH_BITS) >> 3);
        length += lowestBit(stops);
        break;
      }
      if (length === 0) break;
      length = Math.min(length, most);
      const passed = -1 >>> (CHUNK_BYTES - length);
      for (let edges = (inWord ^ ((inWord << 1) | (count & 1))) & passed; edges !== 0; edges &= edges - 1)
        bounds[count++] = at + lowestBit(edges);
      lines += popcount(lineEnds & passed);
      at += length;
    }
    this.count = count;
    this.lines = lines;
    return at;
  }
}
