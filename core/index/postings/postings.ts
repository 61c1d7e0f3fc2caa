import type { Impacts } from './layout.ts';

/**
 * The documents of one segment that have a term, deleted ones included, read a window at a time in any order.
 * Within a window a posting is `document in the window << CODE_BITS | count code`.
 */
export interface Postings {
  /** Raises `best[at + window]` to the highest impact in each window. It may pass over those that are below `least`. */
  raisePeaks(impacts: Impacts, lengths: Uint8Array, least: number, best: Int32Array, at: number): void;
  /** An impact that this many documents have or exceed, as far as is known without reading a window; else 0. */
  reachedBy(count: number, impacts: Impacts): number;
  /** How many postings a window has, or more. */
  count(window: number): number;
  /** In a window with postings, no document has a lower length code. */
  shortest(window: number): number;
  /** Writes a window's postings that are in `mask` and have at least this count code to `out`, in rising order. */
  collect(window: number, leastCode: number, mask: Int32Array, out: Int32Array): number;
  /** Where that is quick, clears from a window's `mask` the documents that it lacks. */
  narrow(window: number, mask: Int32Array): void;
  /** For the first `count` of `slots`, which rise, raises `codes[i]` to that document's count code. */
  probe(window: number, slots: Int32Array, count: number, codes: Uint8Array): void;
}
