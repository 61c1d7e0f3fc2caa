import { isAscii } from '../../text/fold.ts';
import { ByteReader } from '../bytes.ts';
import { BORROWED, FLAG_BITS, HAS_FORMS } from './dictionary-writer.ts';
import type { DictionaryLayout } from './layout.ts';
import type { Mirror } from './mirror.ts';
import type { Pages } from './pages.ts';

/** Where a term's lists are in its segment. */
export interface TermEntry {
  documents: number;
  postingsStart: number;
  postingsEnd: number;
  positionsStart: number;
  positionsEnd: number;
}

const MAX_KEY_BYTES = 4096;
/** The key of the term being visited. */
const key = Buffer.alloc(MAX_KEY_BYTES);

/** A string with one character for each UTF-8 byte, which compares with stored keys without a buffer. */
function asBytes(text: string): string {
  return isAscii(text) ? text : Buffer.from(text).toString('latin1');
}

/** Negative, zero or positive as the bytes sort before, start with, or sort after the prefix. */
function compareToPrefix(bytes: Uint8Array, start: number, end: number, prefix: string): number {
  const length = Math.min(end - start, prefix.length);
  for (let i = 0; i < length; i++) {
    const difference = bytes[start + i] - prefix.charCodeAt(i);
    if (difference !== 0) return difference;
  }
  return length - prefix.length;
}

/** The term that a scan is at. It changes as the scan moves on. */
export class Term implements TermEntry {
  documents = 0;
  postingsStart = 0;
  postingsEnd = 0;
  positionsStart = 0;
  positionsEnd = 0;
  keyLength = 0;
  /** How many bytes of the key are those of the term before, at least. */
  shared = 0;
  formsStart = 0;
  formsEnd = 0;
  block: Buffer = key;

  /** The key is the first `keyLength` of these bytes. */
  get keyBytes(): Uint8Array {
    return key;
  }

  text(): string {
    return key.toString('utf8', 0, this.keyLength);
  }

  /** For a stem, the forms that have it. */
  forms(): string[] {
    const forms: string[] = [];
    for (const reader = new ByteReader(this.block, this.formsStart); reader.at < this.formsEnd; ) {
      const shared = reader.varint();
      const rest = reader.varint();
      const bytes = key.toString('latin1', 0, shared) + this.block.toString('latin1', reader.at, reader.at + rest);
      forms.push(isAscii(bytes) ? bytes : Buffer.from(bytes, 'latin1').toString());
      reader.at += Math.max(rest, 0);
    }
    return forms;
  }

  entry(): TermEntry {
    const { documents, postingsStart, postingsEnd, positionsStart, positionsEnd } = this;
    return { documents, postingsStart, postingsEnd, positionsStart, positionsEnd };
  }
}

/** Reads what DictionaryWriter wrote. Opening it reads only the first key of each block. */
export class Dictionary {
  private readonly firstKeys: Buffer;
  private readonly starts: Int32Array;
  private readonly blockCount: number;
  private readonly ranges = new Map<number, [first: number, last: number]>();

  constructor(
    private readonly segment: { pages: Pages; mirror: Mirror },
    private readonly layout: DictionaryLayout,
    private readonly borrowedBase: number,
  ) {
    const { pages } = segment;
    this.firstKeys = pages.read(...layout.firstKeys);
    this.starts = new Int32Array(pages.read(...layout.starts).buffer);
    this.blockCount = this.starts.length / 2 - 1;
  }

  find(text: string): TermEntry | undefined {
    const { length } = asBytes(text);
    let found: TermEntry | undefined;
    this.scan(text, (term) => {
      if (term.keyLength === length) found = term.entry();
      return false;
    });
    return found;
  }

  /**
   * Visits, in order and while `visit` gives true, the terms that start with `prefix`, beginning at `from` if that
   * is given. `visit` must not start another scan.
   */
  scan(prefix: string, visit: (term: Term) => boolean, from: string = prefix): void {
    const wanted = asBytes(prefix);
    const lowest = from === prefix ? wanted : asBytes(from);
    const { starts, layout } = this;
    const term = new Term();
    let reached = false;
    let agreed = 0;
    if (this.blockCount === 0) return;
    const { mirror } = this.segment;
    for (let block = this.blockOf(lowest); block < this.blockCount; block++) {
      if (compareToPrefix(this.firstKeys, starts[block * 2], starts[block * 2 + 2], wanted) > 0) return;
      const size = starts[block * 2 + 3] - starts[block * 2 + 1];
      const blockStart = layout.blocks[0] + starts[block * 2 + 1];
      const reader = mirror.readerAt(blockStart, blockStart + size);
      const { bytes } = reader;
      const end = Math.min(reader.at + size, bytes.length);
      let postings = layout.postings[0] + reader.varint();
      let positions = layout.positions[0] + reader.varint();
      term.block = bytes;
      while (reader.at < end) {
        const shared = reader.varint();
        const keyLength = (shared + reader.varint()) & (MAX_KEY_BYTES - 1);
        // A key that goes on as the one before it did, past where that one fell short of `lowest`, falls short too.
        const fallsShort = !reached && shared > agreed;
        if (fallsShort) reader.at += Math.max(0, keyLength - shared);
        else for (let i = shared & (MAX_KEY_BYTES - 1); i < keyLength; i++) key[i] = bytes[reader.at++];
        const flags = reader.varint();
        const postingsBytes = reader.varint();
        const second = reader.varint();
        const formsBytes = flags & HAS_FORMS ? reader.varint() >>> 0 : 0;
        reader.at += formsBytes;
        term.postingsStart = flags & BORROWED ? this.borrowedBase + second : postings;
        term.positionsStart = positions;
        if (!(flags & BORROWED)) {
          postings += postingsBytes;
          positions += second;
        }
        if (fallsShort) continue;
        if (!reached) {
          for (
            agreed = shared;
            agreed < keyLength && agreed < lowest.length && key[agreed] === lowest.charCodeAt(agreed);
          )
            agreed++;
          if (agreed < lowest.length && (agreed === keyLength || key[agreed] < lowest.charCodeAt(agreed))) continue;
        }
        if ((!reached || shared < wanted.length) && compareToPrefix(key, 0, keyLength, wanted) !== 0) return;
        term.shared = reached ? shared : 0;
        reached = true;
        term.documents = flags >> FLAG_BITS;
        term.postingsEnd = term.postingsStart + postingsBytes;
        term.positionsEnd = positions;
        term.keyLength = keyLength;
        term.formsStart = reader.at - formsBytes;
        term.formsEnd = Math.min(reader.at, end);
        if (!visit(term)) return;
      }
    }
  }

  /** The last block whose first key is not after `target`. */
  private blockOf(target: string): number {
    // Blocks are first narrowed down by the target's first two bytes, whose bounds are remembered.
    const lead = ((target.charCodeAt(0) || 0) << 8) | (target.charCodeAt(1) || 0);
    let range = this.ranges.get(lead);
    if (range === undefined) {
      range = [
        this.searchBlocks(target.slice(0, 2), 0, this.blockCount - 1),
        this.searchBlocks(`${target.slice(0, 2)}\xff`, 0, this.blockCount - 1),
      ];
      this.ranges.set(lead, range);
    }
    return this.searchBlocks(target, range[0], range[1]);
  }

  private searchBlocks(target: string, first: number, last: number): number {
    const { starts, firstKeys } = this;
    let low = first;
    let high = last;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      const start = starts[middle * 2];
      const end = starts[middle * 2 + 2];
      const order = compareToPrefix(firstKeys, start, end, target);
      if (order < 0 || (order === 0 && end - start === target.length)) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
