// Two points of reference with no target: a well-known JavaScript library, and searching with no index at all.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ScanSearch } from '../../core/search/scan.ts';
import type { Bench } from '../harness/bench.ts';
import { run } from '../harness/processes.ts';
import {
  drawQueries,
  type Query,
  sameMatches,
  type Timing,
  TOP_TEN,
  timeDowser,
  timeHere,
  typed,
} from '../harness/queries.ts';
import { mean } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { figure } from '../harness/table.ts';
import type { MiniSearchRun } from '../peers/minisearch.ts';

const SCANNED = 5_000;

export default async function* referenceSuite(bench: Bench): AsyncIterable<Row> {
  const subset = join(bench.scratch('subset'), 'passages.jsonl');

  async function compare(name: string, documents: number, queries: Query[], theirs: Timing[]): Promise<[number, Row]> {
    const data = bench.scratch('subset-data');
    const { seconds } = await bench.dowser(data, 'add', '--records', subset);
    const ours = await timeDowser(bench, data, queries, TOP_TEN);
    const [dowser, value] = [ours, theirs].map((timings) => mean(timings.map(({ ms }) => ms * 1000)));
    const work = `Queries on ${figure(documents)} passages, mean`;
    return [seconds, { work, unit: 'µs', dowser, peer: { name, value }, note: sameMatches(ours, theirs) }];
  }

  const program = [...process.execArgv, join(import.meta.dirname, '../peers/minisearch.ts')];
  const { stdout } = await run(process.execPath, [...program, bench.passages, subset, `${bench.seed}`]);
  const mini: MiniSearchRun = JSON.parse(stdout);
  const [seconds, row] = await compare('MiniSearch', mini.documents, mini.queries, mini.timings);
  yield {
    work: `Indexing ${figure(mini.documents)} passages`,
    unit: 's',
    dowser: seconds,
    peer: { name: 'MiniSearch', value: mini.seconds },
    note: 'as many as MiniSearch holds in 700 MB; it keeps no positions or text, and writes nothing',
  };
  yield row;

  const lines = readFileSync(subset, 'utf8').trimEnd().split('\n', SCANNED);
  writeFileSync(subset, `${lines.join('\n')}\n`);
  const scan = new ScanSearch(
    lines
      .map((line) => JSON.parse(line))
      .map(({ _id, text }) => ({ location: _id, name: '', type: 'record', text, modified: 0, size: 0 })),
  );
  const queries = await drawQueries(subset, 3, bench.seed);
  const timings = timeHere(queries, (query) => scan.search(typed(query), { prefix: query.kind === 'prefix' }).length);
  yield (await compare('scan', lines.length, queries, timings))[1];
}
