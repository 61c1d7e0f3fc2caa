import type { ScorePart } from '../../api/search.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import { matchesOf } from '../match/matcher.ts';
import type { TermLists, Terms } from '../match/terms.ts';
import { type Node, type Term, wantedWords } from '../query/tree.ts';
import type { Scope } from '../scope.ts';
import type { Bm25, Clause } from './bm25.ts';
import { topScores } from './top.ts';

/** A distinct term that a query asks for. */
export interface WantedTerm {
  term: Term;
  lists: TermLists;
  /** How often the query names it. */
  repeats: number;
  /** Every match has it. */
  required: boolean;
}

export function wantedTerms(terms: Terms, node: Node): WantedTerm[] {
  const wanted = new Map<TermLists, WantedTerm>();
  const required = new Set(node.kind === 'and' ? node.children : [node]);
  for (const words of wantedWords(node)) {
    for (const { term } of words.slots) {
      const lists = terms.of(term);
      const entry = wanted.get(lists) ?? { term, lists, repeats: 0, required: false };
      entry.repeats++;
      entry.required ||= required.has(words);
      wanted.set(lists, entry);
    }
  }
  return [...wanted.values()];
}

export function clausesOf(model: Bm25, wanted: WantedTerm[]): Clause[] {
  return wanted.map(({ lists, repeats, required }) =>
    model.clause(lists, model.idf(lists) * repeats, required && lists.scoresAll),
  );
}

export function keyOf({ part, doc }: DocumentRef): number {
  return part * 2 ** 20 + doc;
}

/** The score of each of these documents, in their order. */
export function scoresOf({ snapshot }: Scope, clauses: Clause[], refs: DocumentRef[]): number[] {
  const optional = clauses.map((clause) => ({ ...clause, required: false }));
  const scored = topScores(snapshot, optional, refs.length, { within: matchesOf(snapshot, refs) });
  const byKey = new Map(scored.map((entry) => [keyOf(entry), entry.score]));
  return refs.map((ref) => byKey.get(keyOf(ref)) ?? 0);
}

export function labelOf({ token, prefix }: Term): string {
  return prefix ? `${token}*` : token;
}

/** For each document, what each group of clauses adds to its score. */
export function explainClauses(
  scope: Scope,
  groups: { label: string; clauses: Clause[] }[],
  refs: DocumentRef[],
): ScorePart[][] {
  const values = groups.map(({ clauses }) => scoresOf(scope, clauses, refs));
  return refs.map((_, index) =>
    groups.map(({ label }, group) => ({ label, value: values[group][index] })).filter(({ value }) => value > 0),
  );
}
