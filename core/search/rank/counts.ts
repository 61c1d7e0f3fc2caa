import type { ScorePart } from '../../api/search.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import { PAGE_RANKS } from '../../index/types.ts';
import { countMatched, type Matches, match } from '../match/matcher.ts';
import { countInText } from '../match/occurrences.ts';
import type { Node } from '../query/tree.ts';
import { wordsOf } from '../query/words.ts';
import type { Scope } from '../scope.ts';
import type { Scored } from './best-list.ts';
import { labelOf, type WantedTerm, wantedTerms } from './clauses.ts';
import { pageRankOf } from './page-rank.ts';
import { type Ranker, topOfAll } from './ranker.ts';

/** `frequency` is matches over the text's word count. `tfidf` weighs each by ln(N / df), and the sum by PageRank. */
export class CountRanker implements Ranker {
  private readonly wanted: WantedTerm[];
  private readonly weights: number[];
  private readonly ranked: boolean;

  constructor(
    private readonly scope: Scope,
    node: Node,
    kind: 'tfidf' | 'frequency',
  ) {
    const documents = countMatched(scope.visible);
    const idf = ({ term }: WantedTerm): number =>
      Math.log(documents / (countMatched(match(scope.terms, wordsOf(term), scope.visible)) || 1));
    this.wanted = wantedTerms(scope.terms, node);
    this.weights = this.wanted.map((wanted) => (kind === 'tfidf' ? idf(wanted) : 1));
    const [anyRank] = kind === 'tfidf' ? scope.snapshot.rows(PAGE_RANKS) : [];
    this.ranked = anyRank !== undefined;
  }

  top(matches: Matches, count: number): Scored[] {
    return topOfAll(this.scope, matches, count, (part) => this.scorer(part, [...this.wanted.keys()], this.ranked));
  }

  scores(refs: DocumentRef[]): number[] {
    return this.scoresBy([...this.wanted.keys()], refs, this.ranked);
  }

  explain(entries: Scored[]): ScorePart[][] {
    const byTerm = this.wanted.map((_, index) => this.scoresBy([index], entries, false));
    return entries.map((entry, row) => {
      const parts = this.wanted.map(({ term }, index) => ({ label: labelOf(term), value: byTerm[index][row] }));
      const byLinks = entry.score - parts.reduce((sum, part) => sum + part.value, 0);
      return [...parts, { label: 'PageRank', value: byLinks }].filter(({ value }) => Math.abs(value) > 1e-12);
    });
  }

  private scoresBy(terms: number[], refs: DocumentRef[], ranked: boolean): number[] {
    const scorers: ((doc: number) => number)[] = [];
    return refs.map(({ part, doc }) => {
      scorers[part] ??= this.scorer(part, terms, ranked);
      return scorers[part](doc);
    });
  }

  private scorer(part: number, terms: number[], ranked: boolean): (doc: number) => number {
    const { snapshot } = this.scope;
    const { segment } = snapshot.parts[part];
    const sums = new Float64Array(segment.documents);
    for (const index of terms) {
      const counts = new Int32Array(segment.documents);
      countInText(segment, this.wanted[index].lists, part, (doc, count) => {
        counts[doc] += count;
      });
      for (let doc = 0; doc < sums.length; doc++) sums[doc] += counts[doc] * this.weights[index];
    }
    const words = segment.column('words');
    return (doc) => {
      if (sums[doc] === 0) return 0;
      const rank =
        ranked && segment.type(doc) !== 'record' ? pageRankOf(snapshot, segment.labels.get(doc).location) : undefined;
      return (sums[doc] / words.get(doc)) * (rank ?? 1);
    };
  }
}
