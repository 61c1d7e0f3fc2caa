import { isWebLocation } from '../../api/locations.ts';
import { listBits } from '../../index/bitset.ts';
import type { DocumentRef, Snapshot } from '../../index/snapshot.ts';
import { countMatched, type Matches } from '../match/matcher.ts';

export interface Copy extends DocumentRef {
  location: string;
  /** Numbers what else it can score by: its name or, for a page, the links to its address. */
  knownAs: number;
  source: number;
  type: number;
  modified: number;
}

/** Documents with the same title, author and text. */
class CopySet {
  private described?: Copy[];

  constructor(readonly refs: DocumentRef[]) {}

  /** The shortest location comes first, since that is most likely the original. */
  copiesIn(snapshot: Snapshot): Copy[] {
    if (this.described) return this.described;
    const numbers = new Map<string, number>();
    this.described = this.refs
      .map(({ part, doc }) => {
        const { labels, facts } = snapshot.parts[part].segment;
        const { location, name } = labels.get(doc);
        const key = isWebLocation(location) ? location : name;
        const knownAs = numbers.get(key) ?? numbers.size;
        numbers.set(key, knownAs);
        const [source, type, modified] = [facts.source.get(doc), facts.type.get(doc), facts.modified.get(doc)];
        return { part, doc, location, knownAs, source, type, modified };
      })
      .sort((a, b) => a.location.length - b.location.length || (a.location < b.location ? -1 : 1));
    return this.described;
  }
}

/** Copies are told by a checksum and the text's length. */
function findSets({ parts }: Snapshot, among: Matches): CopySet[] {
  const hashed = among.map((bits, part) =>
    parts[part].segment.header.columns.textHash.max > 0 ? bits : bits.subarray(0, 0),
  );
  // An open table of each hash and the first document that has it: its segment + 1, and its number there.
  const mask = 2 ** Math.ceil(Math.log2(countMatched(hashed) * 2 + 1)) - 1;
  const table = new Int32Array((mask + 1) * 3);
  const sets = new Map<number, DocumentRef[]>();
  for (const [part, bits] of hashed.entries()) {
    const docs = listBits(bits);
    if (docs.length === 0) continue;
    const { segment } = parts[part];
    const hashes = segment.column('textHash');
    for (let i = 0; i < docs.length; i++) {
      const doc = docs[i];
      const hash = hashes.get(doc) | 0;
      if (hash === 0) continue;
      let at = (hash & mask) * 3;
      for (; table[at] !== 0; at = (at + 3) % table.length) {
        if (table[at] === hash && parts[table[at + 1] - 1].segment.textBytes(table[at + 2]) === segment.textBytes(doc))
          break;
      }
      if (table[at] === 0) {
        table[at] = hash;
        table[at + 1] = part + 1;
        table[at + 2] = doc;
        continue;
      }
      if (!sets.has(at)) sets.set(at, [{ part: table[at + 1] - 1, doc: table[at + 2] }]);
      sets.get(at)?.push({ part, doc });
    }
  }
  return Array.from(sets.values(), (refs) => new CopySet(refs));
}

/** Looking at one match costs about as much as passing over this many known sets. */
const SETS_A_MATCH = 16;

const known = new WeakMap<Snapshot, { searched: number; all?: CopySet[] }>();

/**
 * Sets that hold all the copies among some matches, and maybe others. Once queries have looked at as many documents
 * as there are, the sets of the whole snapshot are found and kept.
 */
export function copySetsFor(snapshot: Snapshot, matches: Matches, counts: number[]): CopySet[] {
  const state = known.get(snapshot) ?? { searched: 0 };
  known.set(snapshot, state);
  const count = counts.reduce((sum, own) => sum + own, 0);
  if (state.searched < snapshot.documents || count * SETS_A_MATCH < (state.all?.length ?? 0)) {
    state.searched += count;
    return findSets(snapshot, matches);
  }
  state.all ??= findSets(
    snapshot,
    snapshot.parts.map((part) => part.live),
  );
  return state.all;
}
