// nDCG@10 with default settings on judged collections, beside Lucene's BM25. Both come from ../shared.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../harness/bench.ts';
import { run } from '../harness/processes.ts';
import { mean } from '../harness/statistics.ts';
import { type Row, Skipped } from '../harness/suite.ts';

const SHARED = join(import.meta.dirname, '../../../shared');
const COLLECTIONS = join(SHARED, 'sets/relevance');

function linesOf(text: string): string[] {
  return text.trimEnd().split('\n');
}

function discounted(gains: number[]): number {
  return gains.slice(0, 10).reduce((sum, gain, rank) => sum + gain / Math.log2(rank + 2), 0);
}

/** `results` has a line of hits for each query. */
function ndcg(folder: string, queryIds: string[], results: string): number {
  const judgements = linesOf(readFileSync(join(folder, 'qrels.tsv'), 'utf8')).map((line) => line.split('\t'));
  const answers = linesOf(results).map((line) => JSON.parse(line).hits as { id: string }[]);
  return mean(
    queryIds.map((query, at) => {
      const grades = new Map(judgements.filter(([id]) => id === query).map(([, id, grade]) => [id, Number(grade)]));
      return (
        discounted(answers[at].map(({ id }) => grades.get(id) ?? 0)) /
        discounted([...grades.values()].sort((a, b) => b - a))
      );
    }),
  );
}

export default async function* relevanceSuite(bench: Bench): AsyncIterable<Row> {
  if (!existsSync(COLLECTIONS)) throw new Skipped('needs the judged collections in ../shared/sets/relevance');
  const scores: [ours: number, theirs: number][] = [];
  for (const name of readdirSync(COLLECTIONS).filter((entry) => existsSync(join(COLLECTIONS, entry, 'qrels.tsv')))) {
    const folder = join(COLLECTIONS, name);
    const queries = linesOf(readFileSync(join(folder, 'queries.jsonl'), 'utf8')).map((line) => JSON.parse(line));
    const ids = queries.map((query) => query._id as string);
    const data = bench.scratch('relevance');
    const file = join(data, 'queries.txt');
    writeFileSync(file, queries.map((query) => `${query.text.replace(/\s+/g, ' ')}\n`).join(''));
    await bench.dowser(data, 'add', '--records', join(folder, 'corpus.jsonl'));
    const ours = ndcg(folder, ids, (await bench.dowser(data, 'search', '--json', '--queries', file)).stdout);
    const theirs = ndcg(folder, ids, (await run(join(SHARED, 'peers/lucene'), ['rank', folder])).stdout);
    scores.push([ours, theirs]);
    yield {
      work: `nDCG@10 on ${name}`,
      unit: '%',
      dowser: ours * 100,
      peer: { name: 'Lucene', value: theirs * 100 },
      higherIsBetter: true,
      must: { atLeast: Math.round(theirs * 1000) / 10 - 1 },
    };
  }
  yield {
    work: 'nDCG@10, mean',
    unit: '%',
    dowser: mean(scores.map(([ours]) => ours * 100)),
    peer: { name: 'Lucene', value: mean(scores.map(([, theirs]) => theirs * 100)) },
    higherIsBetter: true,
    must: { lead: 1.03 },
    aim: { lead: 1.08 },
  };
}
