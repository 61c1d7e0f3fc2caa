import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { IndexReader, Snapshot } from '../../core/index/reader.ts';
import { countMatches } from '../../core/search/inverted.ts';
import { analyzerOf } from '../../core/text/analyzer.ts';
import { linesOf } from '../lines.ts';

export interface Answer {
  /** The distinct stems of a line, in order. */
  query: string;
  results: { count: number; score: number; where: string }[];
}

/** One thread's share of the queries. */
export interface Share {
  /** The folder of the index. */
  folder: string;
  queries: string[];
  prefix: boolean;
}

export function ascending(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function answer(snapshot: Snapshot, query: string, prefix: boolean): Answer {
  const results = countMatches(snapshot, query.split(' '), { prefix })
    .map(({ location, count, words }) => ({ count, score: count / words, where: location }))
    .sort(
      (a, b) =>
        b.score - a.score ||
        b.count - a.count ||
        ascending(a.where.toLowerCase(), b.where.toLowerCase()) ||
        ascending(a.where, b.where),
    );
  return { query, results };
}

export async function answerFile(
  reader: IndexReader,
  path: string,
  { folder, threads, prefix }: Omit<Share, 'queries'> & { threads: number },
): Promise<Answer[]> {
  const distinct = new Set<string>();
  for await (const line of linesOf(path)) distinct.add([...new Set(analyzerOf('stems').words(line))].sort().join(' '));
  distinct.delete('');
  const all = [...distinct].sort();
  if (threads === 1) return all.map((query) => answer(reader.snapshot(), query, prefix));

  const size = Math.ceil(all.length / threads);
  const shares: Promise<Answer[]>[] = [];
  for (let at = 0; at < all.length; at += size)
    shares.push(onThread({ folder, prefix, queries: all.slice(at, at + size) }));
  return (await Promise.all(shares)).flat();
}

async function onThread(workerData: Share): Promise<Answer[]> {
  const worker = new Worker(createRequire(import.meta.url).resolve('#dist/batch-search.js'), { workerData });
  const [answers] = await once(worker, 'message');
  return answers;
}
