// While words are sorted by form, each one's document and position must fit in one integer, its place:
//   0, a row of `Batches` << BATCH_SHIFT, the word's number in its batch      or, at the start of a document,
//   1, the document       << BATCH_SHIFT, the word's position
// The second needs no lookup, which among many short documents would miss the processor's cache for every word.
import { BATCH_SHIFT } from '../../text/tokenizer.ts';
import { IntList } from '../bytes.ts';
import { CODE_BITS, countCode } from '../postings/layout.ts';

const AT_START = 1 << 31;
const BATCH_MASK = (1 << BATCH_SHIFT) - 1;

/** The runs of words that the tokenizer gave. */
export class Batches {
  /** For each: where it ends among all words. */
  readonly ends = new IntList();
  readonly firstPlaces = new IntList();
  /** Pairs of a document and a position. The first is zeros. */
  private readonly rows = new IntList();

  constructor() {
    this.clear();
  }

  add(doc: number, position: number, end: number): void {
    this.ends.push(end);
    this.firstPlaces.push(position === 0 ? AT_START | (doc << BATCH_SHIFT) : (this.rows.length / 2) << BATCH_SHIFT);
    if (position === 0) return;
    this.rows.push(doc);
    this.rows.push(position);
  }

  clear(): void {
    this.ends.length = this.firstPlaces.length = 0;
    this.rows.length = 2;
  }

  /**
   * Rewrites one form's places as positions in their documents. Fills in its postings and where each one's positions
   * end, and gives how many there are.
   */
  toPositions(places: Int32Array, from: number, to: number, postings: Int32Array, ends: Int32Array): number {
    const count = this.split(places, from, to, postings, ends);
    for (let i = 0, start = from; i < count; start = ends[i++])
      postings[i] = (postings[i] << CODE_BITS) | countCode(ends[i] - start);
    return count;
  }

  private split(places: Int32Array, from: number, to: number, postings: Int32Array, ends: Int32Array): number {
    const rows = this.rows.values;
    let count = 0;
    for (let i = from, previous = -1; i < to; i++) {
      const atStart = places[i] >> 31;
      const number = (places[i] & ~AT_START) >> BATCH_SHIFT;
      const row = (number & ~atStart) * 2;
      const doc = rows[row] + (number & atStart);
      places[i] = rows[row + 1] + (places[i] & BATCH_MASK);
      // Moves on when the document changes, without a branch that cannot be predicted.
      count += (previous - doc) >>> 31;
      postings[count - 1] = previous = doc;
      ends[count - 1] = i + 1;
    }
    return count;
  }
}
