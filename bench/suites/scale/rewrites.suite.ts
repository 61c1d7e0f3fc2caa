// A folder that keeps changing, with no manual step to look after its index.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench } from '../../harness/bench.ts';
import { filesUnder, megabytesUnder } from '../../harness/files.ts';
import { drawQueries, timeDowser } from '../../harness/queries.ts';
import { serve } from '../../harness/server.ts';
import { mean } from '../../harness/statistics.ts';
import type { Row } from '../../harness/suite.ts';
import { bytesWritten, Prose } from './inputs.ts';

const FILES = 4000;
const FILE_LENGTH = 5000;
const ROUNDS = 50;
const SAVES = 100;
/** The two indexes take turns, and each keeps its best, so that a busy moment favours neither. */
const TURNS = 3;

export default async function* rewritesSuite(bench: Bench): AsyncIterable<Row> {
  const prose = new Prose(bench);
  const folder = bench.scratch('rewritten');
  const write = (file: number): void => writeFileSync(join(folder, `${file}.txt`), prose.text(FILE_LENGTH));
  const [worn, fresh] = ['worn-data', 'fresh-data'].map((name) => bench.scratch(name));
  const size = (data: string): number => megabytesUnder(join(data, 'index'));

  for (let file = 0; file < FILES; file++) write(file);
  await bench.dowser(worn, 'add', folder);
  let largest = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const chosen = new Set<number>();
    while (chosen.size < FILES / 10) chosen.add(prose.below(FILES));
    for (const file of chosen) write(file);
    await bench.dowser(worn, 'update');
    largest = Math.max(largest, size(worn));
  }
  await bench.dowser(fresh, 'add', folder);

  const work = `after ${ROUNDS} rounds that each rewrite a tenth of a folder`;
  yield {
    work: `Size on disk ${work}`,
    unit: 'MB',
    dowser: size(worn),
    peer: { name: 'fresh', value: size(fresh) },
    must: { within: 1.5 },
    note: `at most ${largest.toFixed(1)} MB after any round`,
  };

  const documents = join(bench.scratch('rewritten-text'), 'documents.jsonl');
  const lines = filesUnder(folder).map((file) => `${JSON.stringify({ text: readFileSync(file, 'utf8') })}\n`);
  writeFileSync(documents, lines.join(''));
  const queries = await drawQueries(documents, 20, bench.seed);
  const best = new Map([worn, fresh].map((data) => [data, queries.map(() => Number.POSITIVE_INFINITY)]));
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [data, times] of best) {
      for (const [at, { ms }] of (await timeDowser(bench, data, queries, [])).entries())
        times[at] = Math.min(times[at], ms);
    }
  }
  const [dowser, value] = [...best.values()].map(mean);
  yield {
    work: `Default search ${work}, mean`,
    unit: 'ms',
    dowser,
    peer: { name: 'fresh', value },
    must: { within: 1.3 },
  };

  yield await saving(bench, fresh, join(folder, 'note.txt'));
}

async function saving(bench: Bench, data: string, note: string): Promise<Row> {
  // The merges that building it left are not the cost of a save.
  await bench.dowser(data, 'compact');
  const before = bytesWritten();
  const { api, stop } = await serve(data);
  try {
    for (let save = 0; save < SAVES; save++) {
      writeFileSync(note, `The note as it stood in round${save} of run ${bench.seed}.`);
      const request = { query: `"round${save}"`, match: 'all', literal: true, bare: true } as const;
      while ((await api.search(request)).hits.length === 0) await sleep(50);
    }
  } finally {
    await stop();
  }
  return {
    work: 'Written for one save of a small watched file, mean',
    unit: 'KB',
    dowser: (bytesWritten() - before) / SAVES / 1000,
    must: { atMost: 250 },
  };
}
