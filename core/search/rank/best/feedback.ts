import type { Scope } from '../../scope.ts';
import type { Scored } from '../best-list.ts';
import type { Bm25, Clause } from '../bm25.ts';
import { salientTerms } from '../salience.ts';
import { WEIGHTS } from './weights.ts';

const READ_BYTES = 2 << 10;

/** The words that the best matches share, as clauses that together can add `mass` times the feedback weight. */
export function feedbackClauses(scope: Scope, model: Bm25, best: Scored[], mass: number): Clause[] {
  const texts = best.slice(0, WEIGHTS.feedbackDocuments).map(({ part, doc, score }) => {
    const { segment } = scope.snapshot.parts[part];
    const text = segment.text(doc, 0, Math.min(READ_BYTES, segment.textBytes(doc)));
    return { text: `${segment.labels.get(doc).title} ${text}`, weight: (score / best[0].score) ** 3 };
  });
  const terms = salientTerms(scope, texts)
    .filter(({ lists }) => lists.documents > 1)
    .sort((a, b) => b.weight * b.idf - a.weight * a.idf)
    .slice(0, WEIGHTS.feedbackTerms);
  const total = terms.reduce((sum, { weight, idf }) => sum + weight * idf, 0);
  return terms.map(({ lists, weight, idf }) =>
    model.clause(lists, (WEIGHTS.feedback * mass * weight * idf) / total, false),
  );
}
