import type { DocumentInfo, Mark, Place } from './documents.ts';

export const MATCH_MODES = ['auto', 'all', 'any'] as const;
export const RANKINGS = ['best', 'bm25', 'tfidf', 'frequency'] as const;
export type Ranking = (typeof RANKINGS)[number];

/** What `sort:` takes; each also with `-asc` or `-desc`. */
export const SORT_KEYS = ['relevance', 'date', 'name', 'size'] as const;
export type SortKey = (typeof SORT_KEYS)[number];

export const MAX_QUERY_LENGTH = 20_000;

export interface Snippet {
  text: string;
  marks: Mark[];
  place?: Place;
}

export interface ScorePart {
  label: string;
  value: number;
}

export interface Hit extends DocumentInfo {
  score: number;
  /** True when the document lacks some of the query's words, which `missing` then lists. */
  partial: boolean;
  missing?: string[];
  /** Absent from a bare search, like `titleMarks` and `copies`. */
  snippet?: Snippet;
  titleMarks?: Mark[];
  /** Other locations of the same text. */
  copies?: string[];
  /** With `explain`: the parts that add up to `score`. */
  explanation?: ScorePart[];
}

export interface FacetValue {
  label: string;
  count: number;
  /** The text that narrows a query to this value, such as `type:pdf`. */
  filter: string;
}

export interface Facets {
  source: FacetValue[];
  type: FacetValue[];
  date: FacetValue[];
}

export interface SearchResult {
  query: string;
  /** How many hits match in full. Absent from a bare search, like `partialTotal` and `facets`. */
  total?: number;
  /** How many partial matches follow them. */
  partialTotal?: number;
  tookMs: number;
  hits: Hit[];
  facets?: Facets;
  /** The corrected query that these hits answer. Search with `literal` for the query as typed. */
  suggestion?: string;
  /** What is wrong with a filter's value; there are no hits then. */
  message?: string;
}

export interface WordCount {
  word: string;
  documents: number;
}

export interface LocationCount {
  location: string;
  words: number;
}
