import { type Bitset, countBits, intersection } from '../../index/bitset.ts';
import type { Snapshot } from '../../index/snapshot.ts';
import type { Term } from '../query/tree.ts';
import { SegmentTerm } from './segment-term.ts';
import { type StemKeys, stemKeysOf } from './stem-keys.ts';

type Totals = Pick<SegmentTerm, 'documents' | 'size' | 'scoresAll'>;

/** One term's lists in each segment of a snapshot, each found when a query first needs it. */
export class TermLists {
  private readonly segments: (SegmentTerm | undefined)[];
  private summed?: Totals;

  /** With `seen`, only those documents count. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly term: Term,
    /** Whether these are the lists of names and titles alone. */
    readonly inHead: boolean,
    private readonly seen?: Bitset[],
    private readonly stems: StemKeys[] = stemKeysOf(term, snapshot.languages),
  ) {
    this.segments = new Array(snapshot.parts.length);
  }

  in(part: number): SegmentTerm {
    this.segments[part] ??= new SegmentTerm(this.snapshot.parts[part].segment, this.term, this.stems, this.inHead);
    return this.segments[part];
  }

  get documents(): number {
    return this.totals.documents;
  }

  get size(): number {
    return this.totals.size;
  }

  get scoresAll(): boolean {
    return this.totals.scoresAll;
  }

  head(): TermLists {
    return new TermLists(this.snapshot, this.term, true, this.seen, this.stems);
  }

  private get totals(): Totals {
    if (this.summed) return this.summed;
    const { seen } = this;
    const totals = { documents: 0, size: 0, scoresAll: true };
    for (let part = 0; part < this.segments.length; part++) {
      const found = this.in(part);
      totals.documents += seen ? countBits(intersection(found.having, seen[part])) : found.documents;
      totals.size += found.size;
      totals.scoresAll &&= found.scoresAll;
    }
    this.summed = totals;
    return totals;
  }
}

/** The terms of one query. */
export class Terms {
  private readonly found = new Map<string, TermLists>();

  /** With `seen`, only those documents count, so that no score or correction tells of a word in the others. */
  constructor(
    readonly snapshot: Snapshot,
    private readonly seen?: Bitset[],
  ) {}

  /** Equal terms give the same object. */
  of(term: Term): TermLists {
    const key = `${term.stemmed ? `~${term.token.toLowerCase()}` : term.form}${term.prefix ? '*' : ''}${term.variants ? '+' : ''}`;
    let lists = this.found.get(key);
    if (!lists) {
      lists = new TermLists(this.snapshot, term, false, this.seen);
      this.found.set(key, lists);
    }
    return lists;
  }
}
