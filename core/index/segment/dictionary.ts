import { isAscii } from '../../text/fold.ts';
import { BlockIndex, compareToPrefix } from './block-index.ts';
import { BORROWED, FLAG_BITS, HAS_FORMS } from './dictionary-writer.ts';
import type { DictionaryLayout, Span } from './layout.ts';
import type { Mirror } from './mirror.ts';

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

/** The term that a scan is at. It changes as the scan moves on. */
export class ScannedTerm implements TermEntry {
  documents = 0;
  postingsStart = 0;
  postingsEnd = 0;
  positionsStart = 0;
  positionsEnd = 0;
  keyLength = 0;
  /** How many bytes of the key are those of the term before, at least. */
  shared = 0;
  /** Where a stem lists its forms. */
  formsStart = 0;
  formsEnd = 0;

  /** The key is the first `keyLength` of these bytes. */
  get keyBytes(): Uint8Array {
    return key;
  }

  text(): string {
    return key.toString('utf8', 0, this.keyLength);
  }

  entry(): TermEntry {
    const { documents, postingsStart, postingsEnd, positionsStart, positionsEnd } = this;
    return { documents, postingsStart, postingsEnd, positionsStart, positionsEnd };
  }
}

/** Reads what DictionaryWriter wrote. */
export class Dictionary {
  private readonly index: BlockIndex;

  constructor(
    private readonly segment: { mirror: Mirror },
    private readonly layout: DictionaryLayout,
    private readonly borrowedBase: number,
  ) {
    this.index = new BlockIndex(layout);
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

  /** The forms that have a stem, from where a scan found them listed. */
  formsOf(stem: string, [start, end]: Span): string[] {
    const forms: string[] = [];
    const stemBytes = asBytes(stem);
    for (const reader = this.segment.mirror.readerAt(start, end); reader.at < end; ) {
      let bytes = stemBytes.slice(0, reader.varint());
      for (let rest = reader.varint(); rest > 0 && reader.at < end; rest--)
        bytes += String.fromCharCode(reader.bytes[reader.at++]);
      forms.push(isAscii(bytes) ? bytes : Buffer.from(bytes, 'latin1').toString());
    }
    return forms;
  }

  /**
   * Visits, in order and while `visit` gives true, the terms that start with `prefix`, beginning at `from` if that
   * is given. `visit` must not start another scan.
   */
  scan(prefix: string, visit: (term: ScannedTerm) => boolean, from: string = prefix): void {
    const wanted = asBytes(prefix);
    const lowest = from === prefix ? wanted : asBytes(from);
    const { index, layout } = this;
    const term = new ScannedTerm();
    let reached = false;
    let agreed = 0;
    if (index.count === 0) return;
    const { mirror } = this.segment;
    for (let block = index.blockOf(mirror, lowest), first = block; block < index.count; block++) {
      if (block > first && index.compare(mirror, block, wanted) > 0) return;
      const blockStart = layout.blocks[0] + index.offsetOf(mirror, block);
      const size = layout.blocks[0] + index.offsetOf(mirror, block + 1) - blockStart;
      const reader = mirror.readerAt(blockStart, blockStart + size);
      const { bytes } = reader;
      const end = Math.min(reader.at + size, bytes.length);
      let postings = layout.postings[0] + reader.varint();
      let positions = layout.positions[0] + reader.varint();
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
}
