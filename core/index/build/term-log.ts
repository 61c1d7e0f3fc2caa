import { IntList } from '../bytes.ts';
import { CODE_BITS, countCode } from '../postings/layout.ts';

const COUNT_BITS = 12;
const COUNT_MASK = (1 << COUNT_BITS) - 1;

/** Values grouped by key: those of key `k` lie from `starts[k]` to `starts[k + 1]`. */
export interface Groups {
  starts: Int32Array;
  values: Int32Array;
}

/** Turns `starts[k + 2]` from the size of group k into `starts[k + 1]` being its start, ready to be filled. */
export function sumSizes(starts: Int32Array): void {
  for (let i = 2; i < starts.length; i++) starts[i] += starts[i - 1];
}

/** Space for a counting sort's values: the start of `room` if that has enough. */
export function spaceFor(count: number, room?: Int32Array): Int32Array {
  return room && count <= room.length ? room : new Int32Array(count);
}

/** A counting sort of key and value pairs, which keeps each key's values in order. */
export function groupPairs(pairs: IntList, keys: number, room?: Int32Array): Groups {
  const { values: source, length } = pairs;
  const starts = new Int32Array(keys + 2);
  for (let i = 0; i < length; i += 2) starts[source[i] + 2]++;
  sumSizes(starts);
  const values = spaceFor(length >> 1, room);
  for (let i = 0; i < length; i += 2) values[starts[source[i] + 1]++] = source[i + 1];
  return { starts, values };
}

/** Collects which documents have each term, for terms that need no positions. */
export class TermLog {
  readonly pairs: IntList;

  constructor(capacity?: number) {
    this.pairs = new IntList(capacity);
  }

  /** Documents come in order. A term may come more than once for the same one. */
  add(term: number, doc: number, count: number): void {
    const { pairs } = this;
    pairs.reserve(2);
    pairs.values[pairs.length++] = term;
    pairs.values[pairs.length++] = (doc << COUNT_BITS) | Math.min(count, COUNT_MASK);
  }
}

/** Turns one term's logged values into postings, and gives how many. */
export function postingsOf({ starts, values }: Groups, term: number, postings: Int32Array): number {
  let length = 0;
  for (let i = starts[term], end = starts[term + 1]; i < end; ) {
    const doc = values[i] >> COUNT_BITS;
    let count = 0;
    do count += values[i++] & COUNT_MASK;
    while (i < end && values[i] >> COUNT_BITS === doc);
    postings[length++] = (doc << CODE_BITS) | countCode(count);
  }
  return length;
}

export function occurrencesOf({ starts, values }: Groups, term: number): number {
  let count = 0;
  for (let i = starts[term]; i < starts[term + 1]; i++) count += values[i] & COUNT_MASK;
  return count;
}
