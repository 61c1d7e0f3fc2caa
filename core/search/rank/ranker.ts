import type { ScorePart } from '../../api/search.ts';
import { listBits } from '../../index/bitset.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import { type Matches, matchesOf, withoutMatches } from '../match/matcher.ts';
import type { Scope } from '../scope.ts';
import { BestList, byScore, type Scored } from './best-list.ts';
import type { Clause } from './bm25.ts';
import { topScores } from './top.ts';

/** One way to score the matches of one query. */
export interface Ranker {
  /** The first `count` matches. A larger count only adds to the end. */
  top(matches: Matches, count: number): Scored[];
  scores(refs: DocumentRef[]): number[];
  /** For each entry, parts that add up to its score. */
  explain(entries: Scored[]): ScorePart[][];
}

/** The first `count` of all matches, by a score that is cheap to give for each. */
export function topOfAll(
  { snapshot }: Scope,
  matches: Matches,
  count: number,
  scorer: (part: number) => (doc: number) => number,
): Scored[] {
  const best = new BestList(count, byScore);
  for (const [part, bits] of matches.entries()) {
    const docs = listBits(bits);
    if (docs.length === 0) continue;
    const scoreOf = scorer(part);
    const ties = snapshot.parts[part].segment.column('locationHash');
    for (let i = 0; i < docs.length; i++) {
      const doc = docs[i];
      const score = scoreOf(doc);
      const { last } = best;
      if (!last || score > last.score || (score === last.score && ties.get(doc) <= last.tie))
        best.offer({ part, doc, score, tie: ties.get(doc) });
    }
  }
  return best.sorted();
}

/** By the clauses' score. Matches that have none of their terms, as `cat OR type:pdf` allows, come last. */
export function topMatches(scope: Scope, clauses: Clause[], matches: Matches, count: number): Scored[] {
  const top = topScores(scope.snapshot, clauses, count, { within: matches });
  if (top.length === count || clauses.some((clause) => clause.required)) return top;
  const rest = withoutMatches(matches, matchesOf(scope.snapshot, top));
  return top.concat(topOfAll(scope, rest, count - top.length, () => () => 0));
}
