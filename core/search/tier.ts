import type { Ranking } from '../api/search.ts';
import { type Matches, match } from './match/matcher.ts';
import { type Node, type Sort, type Words, wantedWords } from './query/tree.ts';
import { BestRanker } from './rank/best/ranker.ts';
import type { Scored } from './rank/best-list.ts';
import { type Folded, foldCopies, unfolded } from './rank/copies.ts';
import { CountRanker } from './rank/counts.ts';
import { PlainRanker } from './rank/plain.ts';
import type { Ranker } from './rank/ranker.ts';
import { topInOrder } from './rank/sorted.ts';
import type { Scope } from './scope.ts';

export interface TierOptions {
  rank: Ranking;
  sort?: Sort;
  /** All of the query's words as one phrase. */
  typed?: Words;
  /** Matches need not have all the words. */
  loose?: boolean;
  /** Default: all that the scope sees. */
  within?: Matches;
  /** Only this many hits are wanted, and no total, so the matches need not all be found. */
  enough?: number;
}

const BY_RELEVANCE: Sort = { key: 'relevance', descending: true };
const NEWEST_FIRST: Sort = { key: 'date', descending: true };

/** One run of hits in a result: the full matches, or the partial ones that follow them. */
export class Tier {
  private made?: Ranker;
  private found?: Matches;
  private fold?: Folded;
  private readonly direct?: Scored[];

  constructor(
    private readonly scope: Scope,
    readonly node: Node,
    private readonly options: TierOptions,
  ) {
    const { enough, sort, within } = options;
    if (enough && !sort && !within && this.ranker instanceof PlainRanker) this.direct = this.ranker.topDirectly(enough);
  }

  get ranker(): Ranker {
    this.made ??= this.makeRanker();
    return this.made;
  }

  /** All of them, copies included. */
  get matches(): Matches {
    this.found ??= match(this.scope.terms, this.node, this.options.within ?? this.scope.visible);
    return this.found;
  }

  /** With one of each set of copies, if the ranking folds them. */
  get folded(): Folded {
    const { matches } = this;
    this.fold ??= this.options.rank === 'best' ? foldCopies(this.scope, matches, this.ranker) : unfolded(matches);
    return this.fold;
  }

  /** How many hits there are, counted no further than `enough`. */
  get count(): number {
    return this.direct?.length ?? this.folded.counts.reduce((sum, count) => sum + count, 0);
  }

  top(count: number): Scored[] {
    if (this.direct) return this.direct.slice(0, count);
    if (count === 0) return [];
    const sort = this.options.sort ?? (wantedWords(this.node).length > 0 ? BY_RELEVANCE : NEWEST_FIRST);
    return topInOrder(this.scope, this.ranker, sort, this.folded.kept, count);
  }

  private makeRanker(): Ranker {
    const { scope, node } = this;
    const { rank, typed, loose = false } = this.options;
    if (rank === 'best') return new BestRanker(scope, node, typed, loose);
    return rank === 'bm25' ? new PlainRanker(scope, node) : new CountRanker(scope, node, rank);
  }
}
