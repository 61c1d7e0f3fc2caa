import { UserError } from '../api/errors.ts';
import type { SearchRequest } from '../api/requests.ts';
import { MAX_QUERY_LENGTH, type SearchResult } from '../api/search.ts';
import { similarTo } from './english/insights.ts';
import { fillerWords, isQuestion } from './english/questions.ts';
import { withoutMatches } from './match/matcher.ts';
import { asCopiedText } from './pasted.ts';
import { facetsOf } from './present/facets.ts';
import { hitsOf } from './present/hits.ts';
import { FilterError } from './query/filters.ts';
import { parseQuery } from './query/parser.ts';
import { anyWord, type Relaxed, relax, typedPhrase, withIrregularForms } from './query/rewrite.ts';
import { allOf, type Node, type Query } from './query/tree.ts';
import type { Scope } from './scope.ts';
import { correctSpelling } from './spelling.ts';
import { Tier, type TierOptions } from './tier.ts';

/** With fewer full matches than this, the query is read more loosely. */
const FEW = 10;
const DEFAULT_LIMIT = 10;

type Answer = Omit<SearchResult, 'tookMs'>;

export function readQuery(scope: Scope, text: string, unfinished = false): Query {
  if (text.length > MAX_QUERY_LENGTH) throw new UserError(`A query can have at most ${MAX_QUERY_LENGTH} characters.`);
  const { now = new Date() } = scope.context;
  return parseQuery(text, unfinished, {
    now,
    sources: scope.sources,
    similarTo: (location) => similarTo(scope, location),
  });
}

/** A query's full matches, and the partial ones that follow if those are few. */
class Reading {
  readonly full: Tier;
  /** What the full matches have. */
  readonly clauses: Node[];
  private readonly options: TierOptions;
  private readonly asks: boolean;

  constructor(
    private readonly scope: Scope,
    private readonly request: SearchRequest,
    query: Query,
  ) {
    const { query: text, match = 'auto', rank = 'best', offset = 0, limit = DEFAULT_LIMIT, bare } = request;
    this.asks = match === 'auto' && isQuestion(text);
    this.options = {
      rank,
      sort: query.sort,
      typed: rank === 'best' ? typedPhrase(query.clauses) : undefined,
      enough: bare ? Math.max(offset + limit, FEW) : undefined,
      loose: match === 'any',
    };
    const fillers = this.asks ? fillerWords(text, query.clauses) : undefined;
    const tierOf = (clauses: Node[]): Tier =>
      new Tier(scope, match === 'any' ? anyWord(clauses) : allOf(clauses), this.options);
    this.clauses = fillers ? query.clauses.filter((clause) => !fillers.has(clause)) : query.clauses;
    this.full = tierOf(this.clauses);
    const widened = rank === 'best' && (this.asks || this.full.count < FEW) && withIrregularForms(this.clauses);
    if (!widened) return;
    this.clauses = widened;
    this.full = tierOf(widened);
  }

  partial(): { tier: Tier; relaxed: Relaxed } | undefined {
    const { scope, request, full, clauses, asks } = this;
    if ((request.match ?? 'auto') !== 'auto' || (full.count >= FEW && !asks)) return undefined;
    const relaxed = relax(clauses, asks ? new Set() : fillerWords(request.query, clauses), full.count === 0);
    if (!relaxed) return undefined;
    const within = withoutMatches(scope.visible, full.matches);
    return { tier: new Tier(scope, relaxed.node, { ...this.options, within, loose: true }), relaxed };
  }
}

function nothing({ query, bare, facets = true }: SearchRequest, message?: string): Answer {
  const counts = bare
    ? {}
    : { total: 0, partialTotal: 0, facets: facets ? { source: [], type: [], date: [] } : undefined };
  return { query, ...counts, hits: [], message };
}

export function answer(scope: Scope, request: SearchRequest): Answer {
  const { query: text, offset = 0, limit = DEFAULT_LIMIT, bare, explain } = request;
  const instead = (suggestion: string): Answer => ({
    ...answer(scope, { ...request, query: suggestion, literal: true }),
    query: text,
    suggestion,
  });
  const copied = (): string | undefined =>
    asCopiedText(request, (phrase) => answer(scope, { query: phrase, literal: true, rank: 'bm25', limit: 1 }).hits[0]);
  let query: Query;
  try {
    query = readQuery(scope, text, request.prefix);
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    const phrase = copied();
    return phrase ? instead(phrase) : nothing(request, error.message);
  }
  if (query.clauses.length === 0 && !query.sort) return nothing(request);

  const reading = new Reading(scope, request, query);
  const { full } = reading;
  const total = full.count;
  const suggestion = request.literal
    ? undefined
    : (copied() ?? correctSpelling(scope, text, reading.clauses, total > 0));
  if (suggestion) return instead(suggestion);

  const end = offset + limit;
  const partial = bare && total >= end ? undefined : reading.partial();
  let hits = offset < total ? hitsOf(scope, full, full.top(end).slice(offset), { bare, explain }) : [];
  if (partial && end > total) {
    const entries = partial.tier.top(end - total).slice(Math.max(0, offset - total));
    hits = hits.concat(hitsOf(scope, partial.tier, entries, { bare, explain, relaxed: partial.relaxed }));
  }
  if (bare) return { query: text, hits };
  const { folded } = total > 0 || !partial ? full : partial.tier;
  const facets = request.facets === false ? undefined : facetsOf(scope, folded, scope.context.now ?? new Date());
  return { query: text, total, partialTotal: partial?.tier.count ?? 0, hits, facets };
}
