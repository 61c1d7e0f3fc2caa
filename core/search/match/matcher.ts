import { type Bitset, copyOfBits, countBits, emptyBitset, setBit } from '../../index/bitset.ts';
import type { DocumentRef, Snapshot } from '../../index/snapshot.ts';
import { lowestBit } from '../../text/bits.ts';
import { type Node, needsPositions, type Words } from '../query/tree.ts';
import { type Condition, conditionOf } from './conditions.ts';
import { Locator } from './locator.ts';
import type { Terms } from './terms.ts';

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

export function without(bits: Bitset, removed: Bitset): Bitset {
  const rest = copyOfBits(bits);
  for (let i = 0; i < rest.length; i++) rest[i] &= ~removed[i];
  return rest;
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

function isEmpty(bits: Bitset): boolean {
  for (let i = 0; i < bits.length; i++) if (bits[i] !== 0) return false;
  return true;
}

/** Lower for what is cheaper to test on many documents. */
function costOf(node: Node): number {
  if (node.kind === 'words') return needsPositions(node) ? 3 : 0;
  if (node.kind === 'filter') return 'text' in node.filter ? 2 : 1;
  if (node.kind === 'not') return costOf(node.child) + 0.5;
  return node.children.reduce((most, child) => Math.max(most, costOf(child)), 0);
}

/** Works out exactly which documents of one segment match, with no thought of their scores. */
class SegmentMatcher {
  constructor(
    private readonly terms: Terms,
    private readonly part: number,
  ) {}

  match(node: Node, within: Bitset): Bitset {
    if (isEmpty(within)) return within;
    switch (node.kind) {
      case 'words':
        return this.matchWords(node, within);
      case 'filter':
        return keepWhere(
          within,
          conditionOf(node.filter, this.terms.snapshot.parts[this.part].segment, countBits(within)),
        );
      case 'not':
        return without(within, this.match(node.child, within));
      case 'and':
        return node.children
          .toSorted((a, b) => costOf(a) - costOf(b))
          .reduce((rest, child) => this.match(child, rest), within);
      case 'or':
        return without(
          within,
          node.children.reduce((unmatched, child) => without(unmatched, this.match(child, unmatched)), within),
        );
    }
  }

  private matchWords(words: Words, within: Bitset): Bitset {
    let candidates = within;
    for (const lists of new Set(words.slots.map(({ term }) => this.terms.of(term)))) {
      const bits = copyOfBits(candidates);
      const having = lists.having(this.part);
      for (let i = 0; i < bits.length; i++) bits[i] &= having[i];
      candidates = bits;
      if (isEmpty(candidates)) return candidates;
    }
    if (!needsPositions(words)) return candidates;
    const locator = new Locator(this.terms, this.part, candidates);
    return keepWhere(candidates, (doc) => locator.has(words, doc));
  }
}

export function match(terms: Terms, node: Node, within: Matches): Matches {
  return within.map((bits, part) => new SegmentMatcher(terms, part).match(node, bits));
}
