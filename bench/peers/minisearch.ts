// A program of its own, so that its heap holds nothing else: minisearch.ts PASSAGES SUBSET SEED
// Indexes as many passages as fit, copies those to SUBSET, and prints a MiniSearchRun.
import { createReadStream, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import MiniSearch from 'minisearch';
import { stem } from 'porter2';
import { drawQueries, type Query, type Timing, timeHere } from '../harness/queries.ts';

export interface MiniSearchRun {
  documents: number;
  seconds: number;
  queries: Query[];
  timings: Timing[];
}

/** The bound that Dowser's own indexing is held to. */
const MEMORY_BYTES = 700 * 2 ** 20;
const OF_EACH_KIND = 6;

const [passages, subset, seed] = process.argv.slice(2);
const index = new MiniSearch({ idField: '_id', fields: ['text'], processTerm: (word) => stem(word.toLowerCase()) });
const lines: string[] = [];
const began = performance.now();
for await (const line of createInterface({ input: createReadStream(passages) })) {
  index.add(JSON.parse(line));
  lines.push(line);
  if (lines.length % 5_000 === 0 && process.memoryUsage.rss() > MEMORY_BYTES) break;
}
const seconds = (performance.now() - began) / 1000;
writeFileSync(subset, `${lines.join('\n')}\n`);

// MiniSearch keeps no positions, so it has no phrases.
const queries = (await drawQueries(subset, OF_EACH_KIND, Number(seed))).filter(({ kind }) => kind !== 'phrase');
const timings = timeHere(queries, ({ kind, words }) => {
  const prefix = (_: string, at: number, all: string[]): boolean => kind === 'prefix' && at === all.length - 1;
  return index.search(words, { combineWith: kind === 'or' ? 'OR' : 'AND', prefix }).length;
});
console.log(JSON.stringify({ documents: lines.length, seconds, queries, timings } satisfies MiniSearchRun));
