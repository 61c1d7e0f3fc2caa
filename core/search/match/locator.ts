import type { Bitset } from '../../index/bitset.ts';
import { IntList } from '../../index/bytes.ts';
import type { Words } from '../query/tree.ts';
import { findOccurrences, type SlotReader } from './arrangement.ts';
import type { PositionReader } from './segment-term.ts';
import type { TermLists, Terms } from './terms.ts';

/** Receives occurrences that are only wanted as proof that there is one. */
const found = new IntList();

interface InSegment {
  rarestFirst: number[];
  read: SlotReader;
}

/** Finds where a word or phrase occurs in some documents. */
export class Locator {
  private readonly lists: TermLists[];
  private readonly segments: InSegment[] = [];
  private doc = 0;

  /** Only documents in `within` may be asked for. */
  constructor(
    terms: Terms,
    private readonly words: Words,
    private readonly within: Bitset[],
  ) {
    this.lists = words.slots.map(({ term }) => terms.of(term));
  }

  /** Fills `out` with the first and last position of each occurrence. */
  find(part: number, doc: number, out: IntList): void {
    this.segments[part] ??= this.open(part);
    const { rarestFirst, read } = this.segments[part];
    this.doc = doc;
    findOccurrences(this.words, rarestFirst, read, out, out === found);
  }

  has(part: number, doc: number): boolean {
    this.find(part, doc, found);
    return found.length > 0;
  }

  private open(part: number): InSegment {
    const terms = this.lists.map((lists) => lists.in(part));
    const positions: PositionReader[] = [];
    return {
      rarestFirst: terms.map((_, slot) => slot).sort((a, b) => terms[a].documents - terms[b].documents),
      read: (slot, out) => {
        positions[slot] ??= terms[slot].positions(this.within[part]);
        positions[slot].read(this.doc, out);
      },
    };
  }
}
