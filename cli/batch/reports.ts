import type { Snapshot } from '../../core/index/reader.ts';
import { invertedIndex, wordCounts } from '../../core/search/inverted.ts';
import { array, object } from './layout.ts';
import { type Answer, ascending } from './search.ts';

const SCORE_DECIMALS = 8;

function byLocation<Entry extends { location: string }>(entries: Iterable<Entry>): Entry[] {
  return [...entries].sort((a, b) => ascending(a.location, b.location));
}

export function countsJson(snapshot: Snapshot): Iterable<string> {
  const counts = byLocation(wordCounts(snapshot)).filter(({ words }) => words > 0);
  return object(0, counts, ({ location, words }) => [location, `${words}`]);
}

export function indexJson(snapshot: Snapshot): Iterable<string> {
  return object(0, invertedIndex(snapshot), ({ word, postings }) => [
    word,
    object(1, byLocation(postings), ({ location, positions }) => [location, array(2, positions, String)]),
  ]);
}

export function resultsJson(answers: Answer[]): Iterable<string> {
  return object(0, answers, ({ query, results }) => [
    query,
    array(1, results, ({ count, score, where }) => {
      const fields = { count: `${count}`, score: score.toFixed(SCORE_DECIMALS), where: JSON.stringify(where) };
      return object(2, Object.entries(fields), (field) => field);
    }),
  ]);
}
