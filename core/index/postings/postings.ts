import type { Impacts } from './layout.ts';

/**
 * The documents of one segment that have a term, deleted ones included, read a window at a time in any order.
 * Within a window a posting is `document in the window << CODE_BITS | count code`.
 */
export interface Postings {
  /** Raises `best[at + window]` to the highest impact in each window. Windows with no postings are left alone. */
  raisePeaks(impacts: Impacts, lengths: Uint8Array, best: Int32Array, at: number): void;
  has(window: number): boolean;
  /** No document of a window that it `has` has a lower length code. */
  shortest(window: number): number;
  /** Writes a window's postings with at least this count code to `out`, in rising order, and gives how many. */
  collect(window: number, leastCode: number, out: Int32Array): number;
  /** For the first `count` of `slots`, which rise, raises `codes[i]` to that document's count code. */
  probe(window: number, slots: Int32Array, count: number, codes: Uint8Array): void;
}
