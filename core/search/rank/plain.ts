import type { ScorePart } from '../../api/search.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import { Locator } from '../match/locator.ts';
import type { Matches } from '../match/matcher.ts';
import type { TermLists } from '../match/terms.ts';
import { type Node, needsPositions, type Words } from '../query/tree.ts';
import type { Scope } from '../scope.ts';
import { byScore, type Scored } from './best-list.ts';
import { Bm25, type Clause } from './bm25.ts';
import { clausesOf, explainClauses, keyOf, labelOf, scoresOf, type WantedTerm, wantedTerms } from './clauses.ts';
import { type Ranker, topMatches } from './ranker.ts';
import { type Candidates, topScores } from './top.ts';

function isWords(node: Node): node is Words {
  return node.kind === 'words';
}

/** BM25 over all of a document's words. A phrase scores as its words do. */
export class PlainRanker implements Ranker {
  private readonly wanted: WantedTerm[];
  private readonly clauses: Clause[];

  constructor(
    private readonly scope: Scope,
    private readonly node: Node,
  ) {
    this.wanted = wantedTerms(scope.terms, node);
    this.clauses = clausesOf(Bm25.of(scope.snapshot), this.wanted);
  }

  top(matches: Matches, count: number): Scored[] {
    return topMatches(this.scope, this.clauses, matches, count);
  }

  /** The same without first working out all the matches, for the queries whose clauses say all. */
  topDirectly(count: number): Scored[] | undefined {
    const { node, scope } = this;
    const children = node.kind === 'and' || node.kind === 'or' ? node.children : [node];
    if (children.length === 0 || !children.every(isWords)) return undefined;
    const phrases = children.filter(needsPositions);
    if (node.kind === 'or' && phrases.length > 0) return undefined;
    const locators = phrases.map((phrase) => new Locator(scope.terms, phrase, scope.visible));
    const hasPhrases = (part: number, doc: number): boolean => locators.every((locator) => locator.has(part, doc));
    const candidates = {
      within: scope.context.only && scope.visible,
      verify: phrases.length > 0 ? hasPhrases : undefined,
    };
    const wide = this.wanted.filter(({ lists }) => !lists.scoresAll);
    if (wide.length === 0) return topScores(scope.snapshot, this.clauses, count, candidates);
    return wide.length === 1 && node.kind !== 'or' ? this.topWithPrefix(wide[0].lists, count, candidates) : undefined;
  }

  /** Documents with a prefix's common completions nearly always fill the list, so the rare ones are seldom read. */
  private topWithPrefix(prefix: TermLists, count: number, candidates: Candidates): Scored[] | undefined {
    const { snapshot } = this.scope;
    const common = topScores(
      snapshot,
      this.clauses.map((clause) => ({ ...clause, required: true })),
      count,
      candidates,
    );
    const others = this.clauses.filter(({ lists }) => lists !== prefix);
    if (others.length === 0) return common.length === count ? common : undefined;
    const listed = new Set(common.map(keyOf));
    const rare = topScores(snapshot, others, count, {
      within: candidates.within,
      least: common[count - 1]?.score,
      verify: (part, doc) =>
        !listed.has(keyOf({ part, doc })) &&
        prefix.in(part).isCompletedIn(doc) &&
        (candidates.verify?.(part, doc) ?? true),
    });
    return common.concat(rare).sort(byScore).slice(0, count);
  }

  scores(refs: DocumentRef[]): number[] {
    return scoresOf(this.scope, this.clauses, refs);
  }

  explain(entries: Scored[]): ScorePart[][] {
    const groups = this.wanted.map(({ term }, index) => ({ label: labelOf(term), clauses: [this.clauses[index]] }));
    return explainClauses(this.scope, groups, entries);
  }
}
