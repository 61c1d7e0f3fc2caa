import type { Mark } from '../../api/documents.ts';
import { isUnspaced, WORD_ALPHABET } from '../../text/alphabet.ts';
import { formOf, indexedPartsOf } from '../../text/fold.ts';
import { MAX_TOKEN_BYTES, Tokenizer } from '../../text/tokenizer.ts';
import type { Words } from '../query/tree.ts';

/** The first and last position of one occurrence of a query's word or phrase. */
export interface Occurrence {
  first: number;
  last: number;
  words: Words;
}

export type ByteRange = [start: number, end: number];

/** Whether a form in the text is what a one-word query term asks for. */
export type Covers = (words: Words, form: string) => boolean;

const tokenizer = new Tokenizer(WORD_ALPHABET);

/** A stretch of text cut into words, the first of which is at position `firstWord` in its document. */
export class Passage {
  readonly starts: number[] = [];
  readonly ends: number[] = [];

  /** The text's first `skipped` words are left out, and it has at most `maxWords`. */
  constructor(
    readonly bytes: Buffer,
    readonly firstWord = 0,
    skipped = 0,
    maxWords = Infinity,
  ) {
    const { starts, ends } = this;
    const { bounds } = tokenizer;
    tokenizer.reset(bytes, bytes.length);
    for (let from = skipped, count = 0; starts.length < maxWords; from = Math.max(0, from - count)) {
      count = tokenizer.next(from + maxWords - starts.length);
      if (count === 0) break;
      for (let i = from; i < count; i++) {
        starts.push(bounds[i * 2]);
        ends.push(bounds[i * 2 + 1]);
      }
    }
  }

  token(index: number): string {
    return this.bytes.toString(
      'utf8',
      this.starts[index],
      Math.min(this.ends[index], this.starts[index] + MAX_TOKEN_BYTES),
    );
  }

  /** Where the occurrences are, in order, with those that touch joined. */
  rangesOf(occurrences: Occurrence[], covers: Covers): ByteRange[] {
    const ranges = occurrences
      .filter(({ first, last }) => last >= this.firstWord && first < this.firstWord + this.starts.length)
      .map((occurrence) => this.rangeOf(occurrence, covers))
      .sort((a, b) => a[0] - b[0]);
    const joined: ByteRange[] = [];
    for (const range of ranges) {
      const before = joined.at(-1);
      if (before && range[0] <= before[1]) before[1] = Math.max(before[1], range[1]);
      else joined.push(range);
    }
    return joined;
  }

  /** The text between two bytes with its marks. `tidy` is applied to each piece between the marks' edges. */
  marked(
    ranges: ByteRange[],
    from = 0,
    to = this.bytes.length,
    tidy = (piece: string): string => piece,
  ): { text: string; marks: Mark[] } {
    const marks: Mark[] = [];
    let text = '';
    let at = from;
    for (const [start, end] of ranges) {
      if (end <= from || start >= to) continue;
      text += tidy(this.bytes.toString('utf8', at, Math.max(at, start)));
      const markStart = text.length;
      at = Math.min(end, to);
      text += tidy(this.bytes.toString('utf8', Math.max(from, start), at));
      marks.push([markStart, text.length]);
    }
    return { text: text + tidy(this.bytes.toString('utf8', at, to)), marks };
  }

  private rangeOf({ first, last, words }: Occurrence, covers: Covers): ByteRange {
    const from = Math.max(first - this.firstWord, 0);
    const to = Math.min(last - this.firstWord, this.starts.length - 1);
    const whole: ByteRange = [this.starts[from], this.ends[to]];
    const { term } = words.slots[words.slots.length - 1];
    // A single unspaced character is the first of a pair.
    if (term.prefix && isUnspaced(term.token)) return [whole[0], Math.min(whole[1], this.starts[to + 1] ?? Infinity)];
    if (words.slots.length > 1) return whole;
    const token = this.token(from);
    const parts = indexedPartsOf(token);
    if (parts.length === 0 || covers(words, formOf(token))) return whole;
    let at = 0;
    for (const part of parts) {
      at = token.includes(part, at) ? token.indexOf(part, at) : token.indexOf(part);
      if (at < 0) break;
      const start = whole[0] + Buffer.byteLength(token.slice(0, at));
      if (covers(words, formOf(part))) return [start, start + Buffer.byteLength(part)];
      at += part.length;
    }
    return whole;
  }
}
