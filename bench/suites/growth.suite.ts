// An index five times as large, one that has had many small updates, and removing sources from a large one.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../harness/bench.ts';
import { drawQueries, timeDowser } from '../harness/queries.ts';
import { milliseconds, serve } from '../harness/server.ts';
import { mean, percentile } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';

const TIMES = 5;
const UPDATES = 200;

type MeanSearch = (data: string) => Promise<number>;

export default async function* growthSuite(bench: Bench): AsyncIterable<Row> {
  const queries = await drawQueries(bench.passages, 20, bench.seed);
  const meanSearch: MeanSearch = async (data) => mean((await timeDowser(bench, data, queries, [])).map(({ ms }) => ms));
  const fresh = await meanSearch((await bench.indexed('passages')).folder);
  yield* larger(bench, meanSearch, fresh);
  yield* updated(bench, meanSearch, fresh);
  yield* removal(bench);
}

async function* larger(bench: Bench, meanSearch: MeanSearch, fresh: number): AsyncIterable<Row> {
  const file = join(bench.scratch('larger'), 'passages.jsonl');
  const lines = readFileSync(bench.passages, 'utf8');
  for (let copy = 0; copy < TIMES; copy++) {
    // A word of its own keeps each copy from being folded into the others.
    appendFileSync(file, lines.replace(/^\{"_id": ?"/gm, `$&${copy}-`).replace(/"\}$/gm, ` copy${copy}$&`));
  }
  const data = bench.scratch('larger-data');
  const { seconds, peakMb } = await bench.dowser(data, 'add', '--records', file);
  const work = `passages at ${TIMES} times its size`;
  const name = `${TIMES} × the usual`;
  const usual = await bench.indexed('passages');
  yield {
    work: `Indexing ${work}`,
    unit: 's',
    dowser: seconds,
    peer: { name, value: usual.seconds * TIMES },
    must: { within: 1.5 },
  };
  yield {
    work: `Peak private memory, indexing ${work}`,
    unit: 'MB',
    dowser: peakMb,
    peer: { name: 'the usual', value: usual.peakMb },
    must: { within: 1.5 },
    aim: { atMost: 700 },
  };
  yield {
    work: `Default search on ${work}, mean`,
    unit: 'ms',
    dowser: await meanSearch(data),
    peer: { name, value: fresh * TIMES },
    must: { within: 1.1 },
  };
  bench.scratch('larger');
  bench.scratch('larger-data');
}

async function* updated(bench: Bench, meanSearch: MeanSearch, fresh: number): AsyncIterable<Row> {
  const data = await bench.copyOfIndexed('passages');
  const notes = bench.scratch('notes');
  const { api, stop } = await serve(data);
  const waits = [];
  try {
    const { id: source } = await api.addSource({ target: notes });
    for (let round = 0; round < UPDATES; round++) {
      writeFileSync(join(notes, `${round % 50}.txt`), `The note as it stood in round${round}.`);
      waits.push(await milliseconds(() => api.update({ source }).then(() => api.settled({ source }))));
      if (!(await api.search({ query: `"round${round}"` })).total) throw new Error(`Update ${round} was not found.`);
    }
  } finally {
    await stop();
  }
  yield {
    work: 'One small update until searchable, 95th percentile',
    unit: 'ms',
    dowser: percentile(waits, 95),
    must: { atMost: 1000 },
  };
  yield {
    work: `Default search on passages after ${UPDATES} small updates, mean`,
    unit: 'ms',
    dowser: await meanSearch(data),
    peer: { name: 'fresh', value: fresh },
    must: { within: 1.3 },
  };
}

async function* removal(bench: Bench): AsyncIterable<Row> {
  const data = await bench.copyOfIndexed('code');
  const small = ['first', 'second'].map((name) => join(bench.scratch(name), 'note.txt'));
  for (const file of small) writeFileSync(file, `This is ${file}.`);
  await bench.dowser(data, 'add', ...small);
  for (const [work, source] of [
    ['Removing one file beside code', small[0]],
    ['Removing code', bench.corpus('code')],
  ]) {
    const { seconds } = await bench.dowser(data, 'remove', source);
    yield { work, unit: 's', dowser: seconds, aim: { atMost: 5 }, note: 'until its text is off the disk' };
  }
}
