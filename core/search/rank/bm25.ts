import { COUNT_OF_CODE, type Impacts, lengthOfCode } from '../../index/postings/layout.ts';
import type { Snapshot } from '../../index/snapshot.ts';
import type { TermLists } from '../match/terms.ts';

// Scores are sums of whole numbers, weight times impact, so they do not depend on the order of adding.
const IMPACT_SCALE = 0xffff;
const WEIGHT_SCALE = 2 ** 20;
export const SCORE_SCALE = IMPACT_SCALE * WEIGHT_SCALE;

/** Names and titles are compared with one of about this many words. */
const USUAL_HEAD_WORDS = 8;

export interface Bm25Parameters {
  k1: number;
  b: number;
}

const STANDARD_BM25: Bm25Parameters = { k1: 1.2, b: 0.75 };

/** One term's part in a score. */
export interface Clause {
  lists: TermLists;
  weight: number;
  impacts: Impacts;
  /** Every match has this term. */
  required: boolean;
}

function impactsFor({ k1, b }: Bm25Parameters, averageLength: number): Impacts {
  const impacts = new Uint16Array(COUNT_OF_CODE.length << 8);
  const dampings = Float64Array.from(
    { length: 256 },
    (_, code) => k1 * (1 - b + (b * lengthOfCode(code)) / averageLength),
  );
  for (let code = 1, at = 256; code < COUNT_OF_CODE.length; code++) {
    const count = COUNT_OF_CODE[code];
    const most = IMPACT_SCALE * count;
    for (let length = 0; length < 256; length++) impacts[at++] = (most / (count + dampings[length])) | 0 || 1;
  }
  return impacts;
}

let headImpacts: Impacts | undefined;
const known = new WeakMap<Snapshot, Map<Bm25Parameters, Bm25>>();

/** BM25 over one snapshot. Deleted documents count in its statistics until a merge drops them. */
export class Bm25 {
  readonly averageLength: number;
  private readonly documents: number;
  private impacts?: Impacts;

  private constructor(
    snapshot: Snapshot,
    private readonly parameters: Bm25Parameters,
  ) {
    this.documents = snapshot.parts.reduce((sum, { state }) => sum + state.documents, 0);
    this.averageLength = snapshot.parts.reduce((sum, { state }) => sum + state.words, 0) / this.documents || 1;
  }

  static of(snapshot: Snapshot, parameters: Bm25Parameters = STANDARD_BM25): Bm25 {
    if (!known.has(snapshot)) known.set(snapshot, new Map());
    const models = known.get(snapshot) as Map<Bm25Parameters, Bm25>;
    if (!models.has(parameters)) models.set(parameters, new Bm25(snapshot, parameters));
    return models.get(parameters) as Bm25;
  }

  idf(lists: TermLists): number {
    return Math.log(1 + (this.documents - lists.documents + 0.5) / (lists.documents + 0.5));
  }

  /** `weight` is the most that the term can add to a score. */
  clause(lists: TermLists, weight: number, required: boolean): Clause {
    if (lists.inHead) headImpacts ??= impactsFor(STANDARD_BM25, USUAL_HEAD_WORDS);
    else this.impacts ??= impactsFor(this.parameters, this.averageLength);
    const impacts = (lists.inHead ? headImpacts : this.impacts) as Impacts;
    return { lists, weight: Math.max(1, Math.round(weight * WEIGHT_SCALE)), impacts, required };
  }
}
