import { clearBit, listBits } from '../../index/bitset.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import { countMatched, type Matches } from '../match/matcher.ts';
import type { Scope } from '../scope.ts';
import { keyOf } from './clauses.ts';
import type { Ranker } from './ranker.ts';

/** Groups the matches that have the same title, author and text, as told by a checksum and the text's length. */
function findCopies({ snapshot }: Scope, matches: Matches): DocumentRef[][] {
  const hashed = matches.map((bits, part) =>
    snapshot.parts[part].segment.header.columns.textHash.max > 0 ? bits : bits.subarray(0, 0),
  );
  // An open table of each hash and the first match that has it: its segment + 1, and its document.
  const mask = 2 ** Math.ceil(Math.log2(countMatched(hashed) * 2 + 1)) - 1;
  const table = new Int32Array((mask + 1) * 3);
  const groups = new Map<number, DocumentRef[]>();
  for (const [part, bits] of hashed.entries()) {
    const docs = listBits(bits);
    if (docs.length === 0) continue;
    const { segment } = snapshot.parts[part];
    const hashes = segment.column('textHash');
    for (const doc of docs) {
      const hash = hashes.get(doc) | 0;
      if (hash === 0) continue;
      let at = (hash & mask) * 3;
      const isCopy = (): boolean =>
        snapshot.parts[table[at + 1] - 1].segment.textBytes(table[at + 2]) === segment.textBytes(doc);
      while (table[at] !== 0 && !(table[at] === hash && isCopy())) at = (at + 3) % table.length;
      if (table[at] === 0) {
        table[at] = hash;
        table[at + 1] = part + 1;
        table[at + 2] = doc;
      } else if (!groups.get(at)?.push({ part, doc }))
        groups.set(at, [
          { part: table[at + 1] - 1, doc: table[at + 2] },
          { part, doc },
        ]);
    }
  }
  return [...groups.values()];
}

export interface Folded {
  /** The matches with each set of copies cut down to one. */
  kept: Matches;
  /** Each set, with the one kept first, by that one's key. */
  copies: Map<number, Copy[]>;
}

export interface Copy extends DocumentRef {
  location: string;
}

/** Keeps the copy that scores best and, of equals, has the shortest location, which is most likely the original. */
export function foldCopies(scope: Scope, matches: Matches, ranker: Ranker): Folded {
  const groups = findCopies(scope, matches);
  const copies = new Map<number, Copy[]>();
  if (groups.length === 0) return { kept: matches, copies };
  const kept = matches.map((bits) => bits.slice());
  const scores = ranker.scores(groups.flat());
  let next = 0;
  for (const refs of groups) {
    const [best, ...others] = refs
      .map(({ part, doc }) => ({
        part,
        doc,
        score: scores[next++],
        location: scope.snapshot.parts[part].segment.labels.get(doc).location,
      }))
      .sort((a, b) => b.score - a.score || a.location.length - b.location.length || (a.location < b.location ? -1 : 1));
    for (const copy of others) clearBit(kept[copy.part], copy.doc);
    copies.set(keyOf(best), [best, ...others]);
  }
  return { kept, copies };
}
