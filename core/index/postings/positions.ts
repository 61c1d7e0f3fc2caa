import { type Bitset, emptyBitset, hasBit, listBits } from '../bitset.ts';
import { ByteReader, IntList, MAX_VARINT_BYTES } from '../bytes.ts';
import type { TermEntry } from '../segment/dictionary.ts';
import type { Mirror } from '../segment/mirror.ts';
import type { Segment } from '../segment/segment.ts';
import { CODE_BITS, LONG_LIST, SKIP_POSTINGS, SKIP_SHIFT, skipTableBytes } from './layout.ts';
import { PostingList } from './list.ts';
import { addDocuments, forEachShort } from './union.ts';

/** Reads one word's positions, for any of its postings. */
class PositionList {
  private readonly mirror: Mirror;
  private readonly reader: ByteReader;
  private readonly first: number;
  /** The posting that the reader is at. */
  private rank = 0;
  /** The bytes from the reader up to here are loaded. */
  private ready = 0;

  constructor(
    segment: Segment,
    private readonly entry: TermEntry,
  ) {
    this.mirror = segment.mirror;
    this.first = entry.positionsStart + skipTableBytes(entry.documents);
    this.reader = new ByteReader(this.mirror.block.bytes, this.first);
  }

  appendTo(out: IntList, rank: number): void {
    const { reader } = this;
    if (rank < this.rank || rank >> SKIP_SHIFT !== this.rank >> SKIP_SHIFT) this.skipTo(rank >> SKIP_SHIFT);
    for (let left = rank - this.rank; left > 0; left--) {
      this.need(2 * MAX_VARINT_BYTES);
      if (reader.varint() & 1) {
        const length = reader.varint();
        reader.at += length;
      }
    }
    this.rank = rank + 1;
    this.need(2 * MAX_VARINT_BYTES);
    const head = reader.varint();
    let position = head >>> 1;
    out.push(position);
    if ((head & 1) === 0) return;
    const length = Math.min(reader.varint(), this.entry.positionsEnd - this.entry.positionsStart);
    this.need(length);
    out.reserve(length);
    const { values } = out;
    let count = out.length;
    for (const end = reader.at + length; reader.at < end; values[count++] = position) position += reader.varint();
    out.length = count;
  }

  private need(bytes: number): void {
    const from = this.reader.at;
    if (from + bytes > this.ready) this.ready = this.mirror.need(from, from + bytes);
  }

  private skipTo(group: number): void {
    const { reader } = this;
    this.rank = group * SKIP_POSTINGS;
    this.ready = 0;
    reader.at = this.entry.positionsStart + (group - 1) * 4;
    if (group === 0) reader.at = this.first;
    else {
      this.need(4);
      const { bytes, at } = reader;
      reader.at = this.first + (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24));
      this.ready = 0;
    }
  }
}

const laterRun = new IntList();

/** Sorts a list that rises up to `middle` and again from there. */
function mergeRuns({ values, length }: IntList, middle: number): void {
  laterRun.reserve(length - middle);
  const later = laterRun.values;
  for (let i = middle; i < length; i++) later[i - middle] = values[i];
  for (let to = length - 1, a = middle - 1, b = length - middle - 1; b >= 0; to--)
    values[to] = a >= 0 && values[a] > later[b] ? values[a--] : later[b--];
}

/** With more short lists than this, it is quicker to note their documents once than to ask each list in turn. */
const MAX_ASKED = 8;

/** Where any of some words occur in the documents of one segment. */
export class Positions {
  private readonly asked: { word: number; postings: PostingList }[] = [];
  /** For a document: pairs of a word and its posting's rank. */
  private readonly noted?: Map<number, number[]>;
  private readonly lists: PositionList[] = [];

  /** If `within` is given, only its documents may be asked for, and there may be any number of words. */
  constructor(
    private readonly segment: Segment,
    private readonly words: TermEntry[],
    within?: Bitset,
  ) {
    if (within && words.length > MAX_ASKED) {
      const noted = new Map<number, number[]>();
      this.noted = noted;
      forEachShort(segment, words, (word, postings, count) => {
        for (let rank = 0; rank < count; rank++) {
          const doc = postings[rank] >> CODE_BITS;
          if (hasBit(within, doc) && !noted.get(doc)?.push(word, rank)) noted.set(doc, [word, rank]);
        }
      });
    }
    for (let word = 0; word < words.length; word++) {
      if (!this.noted || words[word].documents >= LONG_LIST)
        this.asked.push({ word, postings: PostingList.open(segment, words[word]) });
    }
  }

  /** Replaces `out` with the positions in rising order. A word and its part may share one. */
  read(doc: number, out: IntList): void {
    let found = 0;
    out.length = 0;
    for (const { word, postings } of this.asked) {
      const rank = postings.rankOf(doc);
      if (rank < 0) continue;
      const known = out.length;
      this.list(word).appendTo(out, rank);
      if (found++ > 0 && !this.noted) mergeRuns(out, known);
    }
    const noted = this.noted?.get(doc);
    for (let i = 0; noted && i < noted.length; i += 2, found++) this.list(noted[i]).appendTo(out, noted[i + 1]);
    if (found > 1 && this.noted) out.values.subarray(0, out.length).sort();
  }

  private list(word: number): PositionList {
    this.lists[word] ??= new PositionList(this.segment, this.words[word]);
    return this.lists[word];
  }
}

/** Visits every document that has a word, with its positions, which last until the next visit. */
export function forEachPosting(
  segment: Segment,
  word: TermEntry,
  visit: (doc: number, positions: IntList) => void,
): void {
  let docs: Int32Array = new Int32Array(0);
  forEachShort(segment, [word], (_, postings, count) => {
    docs = postings.slice(0, count).map((posting) => posting >> CODE_BITS);
  });
  if (word.documents >= LONG_LIST) {
    const bits = emptyBitset(segment.documents);
    addDocuments(segment, [word], bits);
    docs = listBits(bits);
  }
  const list = new PositionList(segment, word);
  const positions = new IntList(16);
  for (let rank = 0; rank < docs.length; rank++) {
    positions.length = 0;
    list.appendTo(positions, rank);
    visit(docs[rank], positions);
  }
}
