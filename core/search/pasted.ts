import type { SearchRequest } from '../api/requests.ts';
import { type Hit, MAX_QUERY_LENGTH } from '../api/search.ts';

/** What the parser reads as an exclusion or a filter. */
const OPERATORS = /(?<![^\s(])(?:-[^\s-]\S*|NOT(?=\s)|[a-zA-Z]+:[^\s:/]\S*)/g;

/**
 * `tar -xzf` and `DO NOT ENTER` are text to someone who copied them. Gives the query as a phrase if it has
 * operators, and `firstHit` shows them standing in a document just as they were typed.
 */
export function asCopiedText(
  { query, literal }: SearchRequest,
  firstHit: (phrase: string) => Hit | undefined,
): string | undefined {
  const operators = literal || !query.includes(' ') ? null : query.match(OPERATORS);
  if (!operators || query.includes('"') || query.length + 2 > MAX_QUERY_LENGTH) return undefined;
  const words = query.trim().split(/\s+/);
  if (words.length < 2) return undefined;
  const phrase = `"${words.join(' ').replace(/[“”»*]/g, ' ')}"`;
  // The dash of `apple-pie` is not that of `apple -pie`.
  const standing =
    firstHit(phrase)
      ?.snippet?.text.replace(/["'`[]/g, ' ')
      .match(OPERATORS) ?? [];
  const stands = (operator: string): boolean => standing.some((each) => each.startsWith(operator.replace(/\W+$/, '')));
  return operators.every(stands) ? phrase : undefined;
}
