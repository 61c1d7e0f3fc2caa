// Every NAME.suite.ts under bench/ default-exports a Suite, which `npm run bench -- NAME` runs.
import type { Bench } from './bench.ts';

export type Suite = (bench: Bench) => AsyncIterable<Row> | Promise<Row[]>;

export type Target =
  /** At least this many times better than the peer. */
  | { lead: number }
  /** At most this multiple of the peer's figure. */
  | { within: number }
  /** At most this much above the peer's figure, in the row's unit. */
  | { extra: number }
  | { atMost: number }
  | { atLeast: number };

/** One line of the table. */
export interface Row {
  work: string;
  /** Such as `s`, `ms`, `µs`, `MB` or `pages/s`. */
  unit: string;
  dowser: number;
  peer?: { name: string; value: number };
  /** For rates and scores. Times and sizes are better when lower. */
  higherIsBetter?: boolean;
  must?: Target;
  aim?: Target;
  /** What shows that both sides did the same work, or anything else the reader needs. */
  note?: string;
}

/** Ends a suite that cannot run here; the message says what it lacks. */
export class Skipped extends Error {}
