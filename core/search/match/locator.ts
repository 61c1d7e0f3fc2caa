import type { Bitset } from '../../index/bitset.ts';
import { IntList } from '../../index/bytes.ts';
import type { Term, Words } from '../query/tree.ts';
import { findOccurrences } from './arrangement.ts';
import type { PositionReader, TermLists, Terms } from './terms.ts';

/** Receives occurrences that are only wanted as proof that there is one. */
const found = new IntList();

/** Finds where terms and phrases occur in some of one segment's documents. */
export class Locator {
  private readonly opened = new Map<TermLists, PositionReader>();
  private readonly finders = new Map<Words, (doc: number, out: IntList) => void>();

  constructor(
    private readonly terms: Terms,
    private readonly part: number,
    private readonly within: Bitset,
  ) {}

  positionsOf(term: Term): PositionReader {
    const lists = this.terms.of(term);
    let positions = this.opened.get(lists);
    if (!positions) {
      positions = lists.positions(this.part, this.within);
      this.opened.set(lists, positions);
    }
    return positions;
  }

  /** Fills `out` with the first and last position of each occurrence. */
  find(words: Words, doc: number, out: IntList): void {
    let finder = this.finders.get(words);
    if (!finder) {
      finder = this.finderOf(words);
      this.finders.set(words, finder);
    }
    finder(doc, out);
  }

  has(words: Words, doc: number): boolean {
    this.find(words, doc, found);
    return found.length > 0;
  }

  private finderOf(words: Words): (doc: number, out: IntList) => void {
    const documents = words.slots.map(({ term }) => this.terms.of(term).documents);
    const rarestFirst = [...documents.keys()].sort((a, b) => documents[a] - documents[b]);
    const positions: PositionReader[] = [];
    let current = 0;
    const read = (slot: number, out: IntList): void => {
      positions[slot] ??= this.positionsOf(words.slots[slot].term);
      positions[slot].read(current, out);
    };
    return (doc, out) => {
      current = doc;
      findOccurrences(words, rarestFirst, read, out, out === found);
    };
  }
}
