// What the positions of a query's words say about one document.
import type { ScorePart } from '../../../api/search.ts';
import { IntList } from '../../../index/bytes.ts';
import { FIELD_SHIFT, FIELDS } from '../../../index/fields.ts';
import type { DocumentRef } from '../../../index/snapshot.ts';
import { isEnglishFunctionWord } from '../../../text/languages.ts';
import type { Matches } from '../../match/matcher.ts';
import type { PositionReader } from '../../match/segment-term.ts';
import type { TermLists } from '../../match/terms.ts';
import { asWritten, isBarelyBegun, isInitial, type Term } from '../../query/tree.ts';
import type { Scope } from '../../scope.ts';
import { WEIGHTS } from './weights.ts';

/** Words further apart than this are not close. */
const REACH = 8;
const MAX_TERMS = 24;

export interface WeightedTerm {
  term: Term;
  lists: TermLists;
  idf: number;
}

let before = new IntList();
let current = new IntList();

/** Levels off towards 1. */
function saturate(count: number, half: number): number {
  return count / (count + half);
}

function countInField({ values, length }: IntList, field: number): number {
  let count = 0;
  for (let i = length - 1; i >= 0 && values[i] >> FIELD_SHIFT >= field; i--)
    if (values[i] >> FIELD_SHIFT === field) count++;
  return count;
}

/** 1 for each time the second word directly follows the first, and less for each time it is near or in the same name. */
function closeness(first: IntList, second: IntList): number {
  let sum = 0;
  for (let i = 0, at = 0; i < second.length && first.length > 0; i++) {
    const position = second.values[i];
    while (at < first.length && first.values[at] <= position) at++;
    const behind = at > 0 ? position - first.values[at - 1] || REACH : Infinity;
    const ahead = at < first.length ? first.values[at] - position + 1 : Infinity;
    const distance = Math.min(behind, ahead);
    if (distance <= REACH) sum += 1 / distance;
  }
  return sum;
}

export class PositionSignals {
  private readonly terms: WeightedTerm[];
  /** By segment and term. */
  private readonly readers: PositionReader[][] = [];

  constructor(
    scope: Scope,
    terms: WeightedTerm[],
    private readonly candidates: Matches,
  ) {
    const telling = terms.filter(({ term }) => terms.length <= 2 || !isEnglishFunctionWord(term.form));
    const least = telling.map(({ idf }) => idf).sort((a, b) => b - a)[MAX_TERMS - 1] ?? 0;
    // A word that is barely begun counts here only if it is finished after all, as in `vitamin d`.
    const saysLittle = terms.length === 1 ? isBarelyBegun : isInitial;
    this.terms = telling
      .filter(({ idf }) => idf >= least)
      .slice(0, MAX_TERMS)
      .map((weighted) => {
        if (!saysLittle(weighted.term)) return weighted;
        const term = asWritten(weighted.term);
        return { term, lists: scope.terms.of(term), idf: weighted.idf };
      });
  }

  of({ part, doc }: DocumentRef): ScorePart[] {
    const { terms } = this;
    this.readers[part] ??= terms.map(({ lists }) => lists.in(part).positions(this.candidates[part]));
    let exact = 0;
    let heading = 0;
    let anchor = 0;
    let proximity = 0;
    for (let index = 0; index < terms.length; index++) {
      const { term, lists, idf } = terms[index];
      const free = before;
      before = current;
      current = free;
      this.readers[part][index].read(doc, current);
      if ((term.stemmed || term.prefix) && current.length > 0 && lists.in(part).isTypedIn(doc)) exact += idf;
      heading += idf * saturate(countInField(current, FIELDS.heading), 0.5);
      anchor += idf * saturate(countInField(current, FIELDS.anchor), 1);
      if (index > 0) proximity += (idf + terms[index - 1].idf) * saturate(closeness(before, current), 1);
    }
    return [
      { label: 'words as typed', value: exact * WEIGHTS.exactForm },
      { label: 'in headings', value: heading * WEIGHTS.heading },
      { label: 'in links to it', value: anchor * WEIGHTS.anchor },
      { label: 'words close together', value: proximity * WEIGHTS.proximity },
    ];
  }
}
