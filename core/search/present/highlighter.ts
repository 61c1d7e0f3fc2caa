import type { Mark } from '../../api/documents.ts';
import { IntList } from '../../index/bytes.ts';
import { FIELD_SHIFT, PLACE_MASK } from '../../index/fields.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import { formOf, indexedPartsOf } from '../../text/fold.ts';
import { findOccurrences } from '../match/arrangement.ts';
import { Locator } from '../match/locator.ts';
import { type Matches, matchesOf } from '../match/matcher.ts';
import { type Node, type Term, type Words, wantedWords } from '../query/tree.ts';
import { Bm25 } from '../rank/bm25.ts';
import type { Scope } from '../scope.ts';
import { type Covers, type Occurrence, Passage } from './passage.ts';

/** All the occurrences of one word or phrase in a text. */
export interface Found {
  words: Words;
  /** How telling it is. */
  weight: number;
  /** Pairs of first and last positions, rising. */
  spans: Int32Array;
}

const spans = new IntList();

/** The index of the first span that ends at or after a position. */
export function spanFrom(found: Int32Array, position: number): number {
  let low = 0;
  for (let high = found.length >> 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (found[middle * 2 + 1] < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The occurrences that touch the positions from `from` up to `to`. */
export function occurrencesIn(all: Found[], from: number, to: number): Occurrence[] {
  return all.flatMap(({ words, spans: found }) => {
    const occurrences: Occurrence[] = [];
    for (let at = spanFrom(found, from) * 2; at < found.length && found[at] < to; at += 2) {
      occurrences.push({ first: found[at], last: found[at + 1], words });
    }
    return occurrences;
  });
}

/** Finds what a query matches in some documents, or in any other text. */
export class Highlighter {
  private readonly wanted: { words: Words; weight: number }[];
  private readonly within: Matches;
  private readonly locators: Locator[] = [];

  constructor(
    private readonly scope: Scope,
    node: Node | undefined,
    refs: DocumentRef[],
  ) {
    const model = Bm25.of(scope.snapshot);
    const distinct = new Map(
      (node ? wantedWords(node) : []).map((words) => [
        `${words.order} ${words.field} ${words.quoted} ${words.text}`,
        words,
      ]),
    );
    this.wanted = [...distinct.values()].map((words) => ({
      words,
      weight: words.slots.reduce((sum, { term }) => sum + model.idf(scope.terms.of(term)), 0),
    }));
    this.within = matchesOf(scope.snapshot, refs);
  }

  /** From the index's positions, without reading the text. */
  inText({ part, doc }: DocumentRef): Found[] {
    this.locators[part] ??= new Locator(this.scope.terms, part, this.within[part]);
    const all: Found[] = [];
    for (const { words, weight } of this.wanted) {
      if (words.field !== undefined) continue;
      this.locators[part].find(words, doc, spans);
      let { length } = spans;
      while (length > 0 && spans.values[length - 1] > PLACE_MASK) length -= 2;
      if (length > 0) all.push({ words, weight, spans: spans.values.slice(0, length) });
    }
    return all;
  }

  /** Stems are known by the words that have them in the index, in this document's segment and language. */
  coversIn(ref: DocumentRef): Covers {
    return (words, form) => this.covers(words.slots[0].term, form, ref);
  }

  /** The marks in a document's title, or in other text of it that has no positions in the index. */
  marks(text: string, ref: DocumentRef, field: number): Mark[] {
    const passage = new Passage(Buffer.from(text));
    const forms = passage.starts.map((_, index) => {
      const token = passage.token(index);
      return [token, ...indexedPartsOf(token)].map(formOf);
    });
    const base = field << FIELD_SHIFT;
    const occurrences = this.wanted.flatMap(({ words }) => {
      const read = (slot: number, out: IntList): void => {
        const { term } = words.slots[slot];
        out.length = 0;
        for (const [position, own] of forms.entries())
          if (own.some((form) => this.covers(term, form, ref))) out.push(base + position);
      };
      findOccurrences(words, [...words.slots.keys()], read, spans);
      const found = spans.values.slice(0, spans.length).map((position) => position - base);
      return occurrencesIn([{ words, weight: 0, spans: found }], 0, Infinity);
    });
    return passage.marked(0, passage.bytes.length, passage.rangesOf(occurrences, this.coversIn(ref))).marks;
  }

  private covers(term: Term, form: string, { part, doc }: DocumentRef): boolean {
    const language = this.scope.snapshot.parts[part].segment.column('language').get(doc);
    return this.scope.terms.of(term).covers(part, language, form);
  }
}
