import { isWebLocation } from '../../../api/locations.ts';
import type { ScorePart } from '../../../api/search.ts';
import { hasBit } from '../../../index/bitset.ts';
import type { Label } from '../../../index/segment/labels.ts';
import type { DocumentRef } from '../../../index/snapshot.ts';
import { Locator } from '../../match/locator.ts';
import { type Matches, match, matchesOf } from '../../match/matcher.ts';
import { asWritten, isInitial, type Node, type Words } from '../../query/tree.ts';
import type { Scope } from '../../scope.ts';
import { byScore, type Scored } from '../best-list.ts';
import { Bm25, type Clause } from '../bm25.ts';
import { clausesOf, explainClauses, keyOf, labelOf, scoresOf, type WantedTerm, wantedTerms } from '../clauses.ts';
import { pageRankOf } from '../page-rank.ts';
import { type Ranker, topMatches } from '../ranker.ts';
import { topScores } from '../top.ts';
import { feedbackClauses } from './feedback.ts';
import { PositionSignals } from './signals.ts';
import { titleFit } from './title.ts';
import { crowdingShares, siteOf } from './variety.ts';
import { WEIGHTS } from './weights.ts';

// How many documents get the costly signals: the best by their text, and a few that are the best in another way.
const BY_TEXT = 40;
const BY_TEXT_WITH_FEEDBACK = 150;
const BY_HEAD = 20;
const BY_PHRASE = 5;
const FROM_ELSEWHERE = 5;
/** Feedback helps queries that describe a topic. */
const FEEDBACK_FROM_TERMS = 3;
const PHRASE_FROM_WORDS = 3;

interface Candidate extends Scored {
  label: Label;
  parts: ScorePart[];
}

/** An initial is left out if the rest is long enough, and is otherwise taken as finished, as in `world war 2`. */
function phraseOf(typed: Words): Words | undefined {
  if (typed.slots.length < PHRASE_FROM_WORDS) return undefined;
  const rest = typed.slots.filter(({ term }) => !isInitial(term));
  const finished = typed.slots.map(({ term, offset }) => ({
    term: isInitial(term) ? asWritten(term) : term,
    offset,
  }));
  return { ...typed, slots: rest.length >= PHRASE_FROM_WORDS ? rest : finished };
}

function add(candidate: Candidate, label: string, value: number): void {
  if (value === 0) return;
  candidate.parts.push({ label, value });
  candidate.score += value;
}

function crowd(candidates: Candidate[], reason: string, groupOf: (label: Label) => string, leastShare = 0): void {
  const shares = crowdingShares(candidates.sort(byScore).map(({ label }) => groupOf(label)));
  for (const [index, candidate] of candidates.entries())
    add(candidate, reason, candidate.score * (Math.max(shares[index], leastShare) - 1));
}

/** BM25 over text, name and title finds candidates; costlier signals then order them. The rest follow by BM25. */
export class BestRanker implements Ranker {
  private readonly model: Bm25;
  private readonly wanted: WantedTerm[];
  private readonly text: Clause[];
  private readonly head: Clause[];
  private readonly clauses: Clause[];
  /** The most that the text can score. */
  private readonly mass: number;
  /** The query as a phrase, if that is long enough to tell. */
  private readonly phrase?: Words;

  /** `typed` is all of the query's words as one phrase. `loose` says that matches need not have them all. */
  constructor(
    private readonly scope: Scope,
    node: Node,
    private readonly typed: Words | undefined,
    private readonly loose: boolean,
  ) {
    const model = Bm25.of(scope.snapshot, WEIGHTS.text);
    this.model = model;
    this.phrase = typed && phraseOf(typed);
    this.wanted = wantedTerms(scope.terms, node);
    this.text = clausesOf(model, this.wanted);
    this.head = this.wanted.map(({ lists }) => {
      const head = lists.head();
      return model.clause(head, model.idf(lists) * WEIGHTS.head, false);
    });
    this.clauses = [...this.text, ...this.head];
    this.mass = this.wanted.reduce(
      (sum, { lists, repeats }) => sum + (lists.documents > 0 ? model.idf(lists) * repeats : 0),
      0,
    );
  }

  top(matches: Matches, count: number): Scored[] {
    const withFeedback = this.loose && this.wanted.length >= FEEDBACK_FROM_TERMS;
    const depth = withFeedback ? BY_TEXT_WITH_FEEDBACK : BY_TEXT;
    const byText = topMatches(this.scope, this.clauses, matches, Math.max(count, depth));
    const first = this.gather(byText.slice(0, depth), byText.length >= depth ? matches : undefined);
    this.addSignals(first);
    if (withFeedback && first.length > 1) this.addFeedback(first);
    this.addStanding(first);
    const listed = new Set(first.map(keyOf));
    const rest = byText.filter((entry) => !listed.has(keyOf(entry)));
    const share = rest[0]?.score > 0 ? Math.min(1, first[first.length - 1].score / rest[0].score) : 1;
    const lowered = rest.map((entry) => ({
      ...entry,
      score: Math.min(entry.score * share, first[first.length - 1].score),
      parts: share < 1 ? [{ label: 'below the closely read matches', value: entry.score * (share - 1) }] : [],
    }));
    return [...first, ...lowered].slice(0, count);
  }

  scores(refs: DocumentRef[]): number[] {
    return scoresOf(this.scope, this.clauses, refs);
  }

  explain(entries: Scored[]): ScorePart[][] {
    const groups = this.wanted.map(({ term }, index) => ({ label: labelOf(term), clauses: [this.text[index]] }));
    const parts = explainClauses(
      this.scope,
      [...groups, { label: 'in the name or title', clauses: this.head }],
      entries,
    );
    return entries.map((entry, index) => [...parts[index], ...(entry.parts ?? [])]);
  }

  /** The best by text and, if there are more `matches`, those that another signal would lift far. */
  private gather(byText: Scored[], matches: Matches | undefined): Candidate[] {
    const { snapshot } = this.scope;
    const toCandidate = ({ part, doc, score, tie }: Scored): Candidate => ({
      part,
      doc,
      score,
      tie,
      parts: [],
      label: snapshot.parts[part].segment.labels.get(doc),
    });
    const candidates = byText.map(toCandidate);
    if (!matches) return candidates;
    const listed = new Set(byText.map(keyOf));
    const others = [
      ...topScores(snapshot, this.head, BY_HEAD, { within: matches }),
      ...this.withPhrase(matches),
      ...this.fromElsewhere(candidates, matches),
      ...this.openedBefore(matches),
    ].filter((entry) => !listed.has(keyOf(entry)));
    return candidates.concat(
      topScores(snapshot, this.clauses, others.length, { within: matchesOf(snapshot, others) }).map(toCandidate),
    );
  }

  private withPhrase(matches: Matches): Scored[] {
    const { phrase, scope } = this;
    if (!phrase || this.loose) return [];
    const locator = new Locator(scope.terms, phrase, matches);
    return topScores(scope.snapshot, clausesOf(this.model, wantedTerms(scope.terms, phrase)), BY_PHRASE, {
      within: matches,
      verify: (part, doc) => locator.has(part, doc),
    });
  }

  private fromElsewhere(candidates: Candidate[], matches: Matches): Scored[] {
    const site = siteOf(candidates[0].label.location);
    if (site === '' || candidates.some(({ label }) => siteOf(label.location) !== site)) return [];
    const elsewhere = match(
      this.scope.terms,
      { kind: 'not', child: { kind: 'filter', filter: { on: 'site', text: site } } },
      matches,
    );
    return topScores(this.scope.snapshot, this.clauses, FROM_ELSEWHERE, { within: elsewhere });
  }

  private openedBefore(matches: Matches): DocumentRef[] {
    const locations = Object.keys(this.scope.context.opened ?? {});
    return this.scope.snapshot.locateAll(locations).filter(({ part, doc }) => hasBit(matches[part], doc));
  }

  private addSignals(candidates: Candidate[]): void {
    const { scope, typed, model } = this;
    const within = matchesOf(scope.snapshot, candidates);
    const signals = new PositionSignals(
      scope,
      this.wanted.map(({ term, lists }) => ({ term, lists, idf: model.idf(lists) })),
      within,
    );
    const whole = this.phrase && new Locator(scope.terms, this.phrase, within);
    // Most titles lack a word of the query, which the index tells without their being read.
    const inHead = this.head
      .filter((_, index) =>
        typed?.slots.some(
          ({ term }) => term.form === this.wanted[index].term.form && term.prefix === this.wanted[index].term.prefix,
        ),
      )
      .map(({ lists }) => lists);
    for (const candidate of candidates.toSorted((a, b) => keyOf(a) - keyOf(b))) {
      const { part, doc } = candidate;
      for (const { label, value } of signals.of(candidate)) add(candidate, label, value);
      if (whole?.has(part, doc)) add(candidate, 'the whole query as a phrase', this.mass * WEIGHTS.wholePhrase);
      if (typed && inHead.every((lists) => hasBit(lists.in(part).having, doc)))
        add(
          candidate,
          'the query is its name or title',
          this.mass * WEIGHTS.wholeTitle * titleFit(candidate.label, typed),
        );
    }
  }

  private addFeedback(candidates: Candidate[]): void {
    candidates.sort(byScore);
    const scores = scoresOf(this.scope, feedbackClauses(this.scope, this.model, candidates, this.mass), candidates);
    for (const [index, candidate] of candidates.entries()) add(candidate, 'like the best matches', scores[index]);
  }

  /** What does not depend on the query: links, the user's own past choices, and variety. */
  private addStanding(candidates: Candidate[]): void {
    const { snapshot, context } = this.scope;
    for (const candidate of candidates) {
      const { location } = candidate.label;
      const rank = pageRankOf(snapshot, location) ?? 0;
      const opened = context.opened && Object.hasOwn(context.opened, location) ? context.opened[location] : 0;
      add(candidate, 'PageRank', (candidate.score * WEIGHTS.pageRank * rank) / (rank + 2));
      add(candidate, 'opened before', (candidate.score * WEIGHTS.opened * opened) / (opened + 1));
    }
    crowd(candidates, 'many hits with this title', ({ title }) => title, WEIGHTS.sameTitle);
    if (candidates.some(({ label }) => isWebLocation(label.location)))
      crowd(candidates, 'many hits from this site', ({ location }) => siteOf(location));
    candidates.sort(byScore);
  }
}
