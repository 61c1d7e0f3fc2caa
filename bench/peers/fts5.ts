import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../harness/bench.ts';
import { type Finished, need, run } from '../harness/processes.ts';
import { PASSES, type Query, type Timing } from '../harness/queries.ts';

function peer(action: 'build' | 'time', folder: string, input: string): Promise<Finished> {
  need('python3', 'python3');
  return run('python3', [join(import.meta.dirname, 'fts5.py'), action, join(folder, 'docs.sqlite'), input]);
}

/** Loads documents as `dowser export` writes them, and gives the database's folder. */
export async function fts5Index(bench: Bench, name: string, documents: string): Promise<string> {
  return (await bench.once(`fts5-${name}`, (folder) => peer('build', folder, documents))).folder;
}

export async function timeFts5(folder: string, queries: Query[]): Promise<Timing[]> {
  const job = join(folder, 'job.json');
  // SQLite has no compiler to warm, so one pass to fill its cache is enough.
  writeFileSync(job, JSON.stringify({ queries, warmUps: 1, passes: PASSES }));
  return JSON.parse((await peer('time', folder, job)).stdout);
}
