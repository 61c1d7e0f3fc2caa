import type { SearchRequest } from '../api/requests.ts';
import { type Hit, MAX_QUERY_LENGTH } from '../api/search.ts';

/** What the parser reads as an exclusion or a filter. */
const OPERATORS = /(?<![^\s(])(?:-[^\s-]\S*|NOT(?=\s)|[a-zA-Z]+:[^\s:/]\S*)/g;
/** A query this long that a document has letter for letter is taken as copied even if it has hits of its own. */
const SURELY_COPIED = 3;

/**
 * `tar -xzf` and `DO NOT ENTER` are text to someone who copied them. Gives the query as a phrase if it has
 * operators, and `firstHit` shows them standing in a document just as they were typed.
 */
export function asCopiedText(
  { query, literal }: SearchRequest,
  hasHits: boolean,
  firstHit: (phrase: string) => Hit | undefined,
): string | undefined {
  const operators = literal || !query.includes(' ') ? null : query.match(OPERATORS);
  if (!operators || query.includes('"') || query.length + 2 > MAX_QUERY_LENGTH) return undefined;
  const words = query.trim().split(/\s+/);
  if (words.length < (hasHits ? SURELY_COPIED : 2)) return undefined;
  const phrase = `"${words.join(' ').replace(/[“”»*]/g, ' ')}"`;
  const text = firstHit(phrase)?.snippet?.text;
  return text && operators.every((operator) => text.includes(operator.replace(/\W+$/, ''))) ? phrase : undefined;
}
