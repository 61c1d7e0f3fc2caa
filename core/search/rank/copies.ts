import { clearBit, copyOfBits, countBits, hasBit } from '../../index/bitset.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import type { Matches } from '../match/matcher.ts';
import type { Scope } from '../scope.ts';
import { type Copy, copySetsFor } from './copy-sets.ts';
import type { Ranker } from './ranker.ts';

export interface Folded {
  /** The matches with each set of copies cut down to one. */
  kept: Matches;
  /** How many of those each segment has. */
  counts: number[];
  /** The matching copies of each set, with the one kept first. */
  copies: Copy[][];
}

export function unfolded(matches: Matches): Folded {
  return { kept: matches, counts: matches.map(countBits), copies: [] };
}

function countAmong(refs: DocumentRef[], matches: Matches): number {
  let count = 0;
  for (const { part, doc } of refs) if (hasBit(matches[part], doc)) count++;
  return count;
}

function withBestFirst(sets: Copy[][], ranker: Ranker): Copy[][] {
  const scores = sets.length > 0 ? ranker.scores(sets.flat()) : [];
  let first = 0;
  return sets.map((set) => {
    let best = 0;
    for (let i = 1; i < set.length; i++) if (scores[first + i] > scores[first + best]) best = i;
    first += set.length;
    return best === 0 ? set : [set[best], ...set.toSpliced(best, 1)];
  });
}

/** Keeps the copy that scores best and, of equals, the likeliest original. */
export function foldCopies({ snapshot }: Scope, matches: Matches, ranker: Ranker): Folded {
  const all = unfolded(matches);
  const alike: Copy[][] = [];
  const toScore: Copy[][] = [];
  for (const set of copySetsFor(snapshot, matches, all.counts)) {
    const count = countAmong(set.refs, matches);
    if (count < 2) continue;
    const copies = set.copiesIn(snapshot);
    const matching = count === copies.length ? copies : copies.filter(({ part, doc }) => hasBit(matches[part], doc));
    (matching.every(({ knownAs }) => knownAs === matching[0].knownAs) ? alike : toScore).push(matching);
  }
  const copies = alike.concat(withBestFirst(toScore, ranker));
  if (copies.length === 0) return all;
  const kept = matches.map(copyOfBits);
  const { counts } = all;
  for (const set of copies) {
    for (let i = 1; i < set.length; i++) {
      clearBit(kept[set[i].part], set[i].doc);
      counts[set[i].part]--;
    }
  }
  return { kept, counts, copies };
}
