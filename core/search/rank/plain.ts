import type { ScorePart } from '../../api/search.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import { Locator } from '../match/locator.ts';
import type { Matches } from '../match/matcher.ts';
import { type Node, needsPositions, type Words } from '../query/tree.ts';
import type { Scope } from '../scope.ts';
import type { Scored } from './best-list.ts';
import { Bm25, type Clause } from './bm25.ts';
import { clausesOf, explainClauses, labelOf, scoresOf, type WantedTerm, wantedTerms } from './clauses.ts';
import { type Ranker, topMatches } from './ranker.ts';
import { topScores } from './top.ts';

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
    const locators: Locator[] = [];
    const verify = (part: number, doc: number): boolean => {
      locators[part] ??= new Locator(scope.terms, part, scope.visible[part]);
      return phrases.every((phrase) => locators[part].has(phrase, doc));
    };
    return topScores(scope.snapshot, this.clauses, count, {
      within: scope.context.only && scope.visible,
      verify: phrases.length > 0 ? verify : undefined,
    });
  }

  scores(refs: DocumentRef[]): number[] {
    return scoresOf(this.scope, this.clauses, refs);
  }

  explain(entries: Scored[]): ScorePart[][] {
    const groups = this.wanted.map(({ term }, index) => ({ label: labelOf(term), clauses: [this.clauses[index]] }));
    return explainClauses(this.scope, groups, entries);
  }
}
