import {
  type Bitset,
  copyOfBits,
  countBits,
  emptyBitset,
  intersection,
  isEmpty,
  setBit,
  union,
  without,
} from '../../index/bitset.ts';
import type { DocumentRef, Snapshot } from '../../index/snapshot.ts';
import { lowestBit } from '../../text/bits.ts';
import { type Node, needsPositions, type Words } from '../query/tree.ts';
import { type Condition, conditionOf } from './conditions.ts';
import { Locator } from './locator.ts';
import type { TermLists, Terms } from './terms.ts';

/** A set of documents, as one bitset for each segment of a snapshot. The bitsets are never changed. */
export type Matches = Bitset[];

export function countMatched(matches: Matches): number {
  return matches.reduce((sum, bits) => sum + countBits(bits), 0);
}

export function matchesOf(snapshot: Snapshot, refs: Iterable<DocumentRef>): Matches {
  const matches = snapshot.parts.map(({ segment }) => emptyBitset(segment.documents));
  for (const { part, doc } of refs) setBit(matches[part], doc);
  return matches;
}

export function withoutMatches(matches: Matches, removed: Matches): Matches {
  return matches.map((bits, part) => without(bits, removed[part]));
}

function keepWhere(bits: Bitset, condition: Condition): Bitset {
  const kept = copyOfBits(bits);
  for (let i = 0; i < bits.length; i++) {
    for (let word = bits[i]; word !== 0; word &= word - 1) {
      if (!condition((i << 5) | lowestBit(word))) kept[i] ^= word & -word;
    }
  }
  return kept;
}

/** Lower for what is cheaper to test on many documents. */
function costOf(node: Node): number {
  if (node.kind === 'words') return needsPositions(node) ? 3 : 0;
  if (node.kind === 'filter') return 'text' in node.filter ? 2 : 1;
  if (node.kind === 'not') return costOf(node.child) + 0.5;
  return node.children.reduce((most, child) => Math.max(most, costOf(child)), 0);
}

function having({ snapshot }: Terms, lists: TermLists, within: Matches): Matches {
  return within.map((bits, part) => {
    if (isEmpty(bits)) return bits;
    const { state, live } = snapshot.parts[part];
    const { having: all } = lists.in(part);
    return bits === live && state.deleted === 0 ? all : intersection(bits, all);
  });
}

function matchWords(terms: Terms, words: Words, within: Matches): Matches {
  let candidates = within;
  for (const lists of new Set(words.slots.map(({ term }) => terms.of(term))))
    candidates = having(terms, lists, candidates);
  if (!needsPositions(words)) return candidates;
  const locator = new Locator(terms, words, candidates);
  return candidates.map((bits, part) => keepWhere(bits, (doc) => locator.has(part, doc)));
}

function matchAny(terms: Terms, [first, ...others]: Node[], within: Matches): Matches {
  let found = first ? match(terms, first, within) : matchesOf(terms.snapshot, []);
  for (const node of others) {
    const more = match(terms, node, costOf(node) > 0 ? withoutMatches(within, found) : within);
    found = found.map((bits, part) => union(bits, more[part]));
  }
  return found;
}

/** Works out exactly which documents match, with no thought of their scores. */
export function match(terms: Terms, node: Node, within: Matches): Matches {
  switch (node.kind) {
    case 'words':
      return matchWords(terms, node, within);
    case 'filter':
      return within.map((bits, part) =>
        isEmpty(bits)
          ? bits
          : keepWhere(bits, conditionOf(node.filter, terms.snapshot.parts[part].segment, countBits(bits))),
      );
    case 'not':
      return withoutMatches(within, match(terms, node.child, within));
    case 'and':
      return node.children
        .toSorted((a, b) => costOf(a) - costOf(b))
        .reduce((rest, child) => match(terms, child, rest), within);
    case 'or':
      return matchAny(terms, node.children, within);
  }
}
