import { countBits } from '../../index/bitset.ts';
import { labelView } from '../match/conditions.ts';
import { countMatched, type Matches } from '../match/matcher.ts';
import type { Sort } from '../query/tree.ts';
import type { Scope } from '../scope.ts';
import { byScore, type Scored } from './best-list.ts';
import { type Ranker, topOfAll } from './ranker.ts';

let collator: Intl.Collator | undefined;

function byName(scope: Scope, matches: Matches, count: number, sign: number): Scored[] {
  collator ??= new Intl.Collator(undefined, { numeric: true });
  const { compare } = collator;
  const names = matches.map((bits, part) => labelView(scope.snapshot.parts[part].segment, 'sortName', countBits(bits)));
  const known = new WeakMap<Scored, string>();
  const nameOf = (entry: Scored): string => {
    if (!known.has(entry)) known.set(entry, names[entry.part](entry.doc));
    return known.get(entry) as string;
  };
  return topOfAll(
    scope,
    matches,
    count,
    () => () => 0,
    (a, b) => sign * compare(nameOf(b), nameOf(a)) || byScore(a, b),
  );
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
