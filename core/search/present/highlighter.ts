import type { Mark } from '../../api/documents.ts';
import { IntList } from '../../index/bytes.ts';
import { FIELD_SHIFT, FIELDS } from '../../index/fields.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import { foundBy } from '../../text/fold.ts';
import { findOccurrences } from '../match/arrangement.ts';
import { Locator } from '../match/locator.ts';
import { matchesOf } from '../match/matcher.ts';
import {
  asWritten,
  isBarelyBegun,
  type Node,
  needsPositions,
  type Term,
  type Words,
  wantedWords,
} from '../query/tree.ts';
import { wordsOf } from '../query/words.ts';
import { Bm25 } from '../rank/bm25.ts';
import type { Scope } from '../scope.ts';
import { type ByteRange, type Covers, type Occurrence, Passage } from './passage.ts';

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
  const occurrences: Occurrence[] = [];
  for (const { words, spans: found } of all) {
    for (let at = spanFrom(found, from) * 2; at < found.length && found[at] < to; at += 2) {
      occurrences.push({ first: found[at], last: found[at + 1], words });
    }
  }
  return occurrences;
}

/** What a query matches in one document. */
export interface Marker {
  /** In its text. */
  found: Found[];
  /** False if nothing in its title is to be marked. */
  mayMarkTitle: boolean;
  /** What to mark among the words from `from` up to `to` of a passage of its text or title. */
  rangesIn(passage: Passage, from?: number, to?: number): ByteRange[];
}

/** The position of a title's first word. */
export const TITLE_START = FIELDS.title << FIELD_SHIFT;
const TITLE_END = (FIELDS.title + 1) << FIELD_SHIFT;

interface Wanted {
  words: Words;
  weight: number;
  locator: Locator;
  /** For a barely begun word, finds it without its completions. */
  asWord?: Locator;
}

/** Finds what a query matches in some documents, or in any other text. */
export class Highlighter {
  private readonly wanted: Wanted[];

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
    const within = matchesOf(scope.snapshot, refs);
    this.wanted = [...distinct.values()].map((words) => ({
      words,
      weight: words.slots.reduce((sum, { term }) => sum + model.idf(scope.terms.of(term)), 0),
      locator: new Locator(scope.terms, words, within),
      asWord:
        !needsPositions(words) && isBarelyBegun(words.slots[0].term)
          ? new Locator(scope.terms, wordsOf(asWritten(words.slots[0].term)), within)
          : undefined,
    }));
  }

  /**
   * From the index's positions, without reading the text. With `quickly`, `found` leaves out the completions of a
   * barely begun word, and they are found in the passages that are asked for.
   */
  inText(ref: DocumentRef, quickly = false): Marker {
    const { part, doc } = ref;
    const found: Found[] = [];
    const inTitle: Found[] = [];
    const begun: Words[] = [];
    for (const { words, weight, locator, asWord } of this.wanted) {
      if (quickly && asWord) begun.push(words);
      ((quickly && asWord) || locator).find(part, doc, spans);
      let end = spans.length;
      while (end > 0 && spans.values[end - 1] >= TITLE_END) end -= 2;
      let textEnd = end;
      while (textEnd > 0 && spans.values[textEnd - 1] >= TITLE_START) textEnd -= 2;
      if (textEnd > 0) found.push({ words, weight, spans: spans.values.slice(0, textEnd) });
      if (end > textEnd) inTitle.push({ words, weight, spans: spans.values.slice(textEnd, end) });
    }
    const covers = this.coversIn(ref);
    const rangesIn = (passage: Passage, from = 0, to = passage.starts.length): ByteRange[] => {
      const { firstWord } = passage;
      const occurrences = occurrencesIn(firstWord < TITLE_START ? found : inTitle, firstWord + from, firstWord + to);
      for (const words of begun) {
        for (let at = from; at < to; at++)
          if (foundBy(passage.token(at)).some((form) => covers(words, form)))
            occurrences.push({ first: firstWord + at, last: firstWord + at, words });
      }
      return passage.rangesOf(occurrences, covers);
    };
    return { found, mayMarkTitle: inTitle.length + begun.length > 0, rangesIn };
  }

  /** Whether `inText` can leave something out. */
  get hasBegunWord(): boolean {
    return this.wanted.some(({ asWord }) => asWord);
  }

  /** The marks in another copy of a document's text, which has no positions in the index. */
  marks(text: string, ref: DocumentRef): Mark[] {
    const passage = new Passage(Buffer.from(text));
    const forms = passage.starts.map((_, index) => foundBy(passage.token(index)));
    const found = this.wanted.map(({ words, weight }) => {
      const read = (slot: number, out: IntList): void => {
        const isTerm = this.testFor(words.slots[slot].term, ref);
        out.length = 0;
        for (const [position, own] of forms.entries()) if (own.some(isTerm)) out.push(position);
      };
      findOccurrences(words, [...words.slots.keys()], read, spans);
      return { words, weight, spans: spans.values.slice(0, spans.length) };
    });
    return passage.marked(passage.rangesOf(occurrencesIn(found, 0, Infinity), this.coversIn(ref))).marks;
  }

  private coversIn(ref: DocumentRef): Covers {
    return (words, form) => this.testFor(words.slots[0].term, ref)(form);
  }

  /** Stems are known by the words that have them in the index, in this document's segment and language. */
  private testFor(term: Term, { part, doc }: DocumentRef): (form: string) => boolean {
    const language = this.scope.snapshot.parts[part].segment.column('language').get(doc);
    const found = this.scope.terms.of(term).in(part);
    return (form) => found.covers(language, form);
  }
}
