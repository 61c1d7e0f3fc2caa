import { listBits } from '../../index/bitset.ts';
import { labelView } from '../match/label-views.ts';
import { countMatched, type Matches } from '../match/matcher.ts';
import type { Sort } from '../query/tree.ts';
import type { Scope } from '../scope.ts';
import { BestList, byScore, type Scored } from './best-list.ts';
import { type Ranker, topOfAll } from './ranker.ts';

let collator: Intl.Collator | undefined;

function byName(scope: Scope, matches: Matches, count: number, sign: number): Scored[] {
  collator ??= new Intl.Collator(undefined, { numeric: true });
  const { compare } = collator;
  const best = new BestList<Scored & { name: string }>(
    count,
    (a, b) => sign * compare(b.name, a.name) || byScore(a, b),
  );
  for (const [part, bits] of matches.entries()) {
    const { segment } = scope.snapshot.parts[part];
    const docs = listBits(bits);
    const nameOf = labelView(segment, 'sortName', docs.length);
    const ties = segment.column('locationHash');
    for (const doc of docs) best.offer({ part, doc, score: 0, tie: ties.get(doc), name: nameOf(doc) });
  }
  return best.sorted();
}

/** The first `count` matches in the order that the query asks for, with the ranker's scores. */
export function topInOrder(
  scope: Scope,
  ranker: Ranker,
  { key, descending }: Sort,
  matches: Matches,
  count: number,
): Scored[] {
  if (key === 'relevance') {
    return descending
      ? ranker.top(matches, count)
      : ranker.top(matches, countMatched(matches)).reverse().slice(0, count);
  }
  const sign = descending ? 1 : -1;
  const byColumn = (part: number): ((doc: number) => number) => {
    const column = scope.snapshot.parts[part].segment.column(key === 'date' ? 'modified' : 'size');
    return (doc) => sign * column.get(doc);
  };
  const top = key === 'name' ? byName(scope, matches, count, sign) : topOfAll(scope, matches, count, byColumn);
  const scores = ranker.scores(top);
  return top.map((entry, index) => ({ ...entry, score: scores[index] }));
}
