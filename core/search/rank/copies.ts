import { clearBit, copyOfBits, hasBit } from '../../index/bitset.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import type { Matches } from '../match/matcher.ts';
import type { Scope } from '../scope.ts';
import { type Copy, copySetsFor } from './copy-sets.ts';
import type { Ranker } from './ranker.ts';

export interface Folded {
  /** The matches with each set of copies cut down to one. */
  kept: Matches;
  /** The matching copies of each set, with the one kept first. */
  copies: Copy[][];
}

function hasSeveral(refs: DocumentRef[], matches: Matches): boolean {
  for (let i = 0, count = 0; i < refs.length; i++)
    if (hasBit(matches[refs[i].part], refs[i].doc) && ++count > 1) return true;
  return false;
}

/** Keeps the copy that scores best and, of equals, the likeliest original. */
export function foldCopies({ snapshot }: Scope, matches: Matches, ranker: Ranker): Folded {
  const copies: Copy[][] = [];
  const toScore: Copy[][] = [];
  const isMatch = ({ part, doc }: Copy): boolean => hasBit(matches[part], doc);
  for (const set of copySetsFor(snapshot, matches)) {
    if (!hasSeveral(set.refs, matches)) continue;
    const matching = set.copiesIn(snapshot).filter(isMatch);
    copies.push(matching);
    if (matching.some(({ knownAs }) => knownAs !== matching[0].knownAs)) toScore.push(matching);
  }
  if (copies.length === 0) return { kept: matches, copies };
  const scores = toScore.length > 0 ? ranker.scores(toScore.flat()) : [];
  let first = 0;
  for (const set of toScore) {
    let best = 0;
    for (let i = 1; i < set.length; i++) if (scores[first + i] > scores[first + best]) best = i;
    set.unshift(...set.splice(best, 1));
    first += set.length;
  }
  const kept = matches.map(copyOfBits);
  for (const set of copies) for (let i = 1; i < set.length; i++) clearBit(kept[set[i].part], set[i].doc);
  return { kept, copies };
}
