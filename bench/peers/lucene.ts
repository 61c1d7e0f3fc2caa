import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../harness/bench.ts';
import { type Finished, need, run } from '../harness/processes.ts';
import { PASSES, type Query, type Timing, WARM_UPS } from '../harness/queries.ts';
import { Skipped } from '../harness/suite.ts';

const JARS = '/usr/share/java';
const LIBRARIES = [/^lucene-core-8.*\.jar$/, /^lucene-analyzers-common-8.*\.jar$/, /^gson\.jar$/];

async function peer(bench: Bench, action: 'build' | 'time', index: string, input: string): Promise<Finished> {
  need('javac', 'default-jdk-headless');
  const installed = existsSync(JARS) ? readdirSync(JARS) : [];
  const jars = LIBRARIES.map((pattern) => {
    const name = installed.find((file) => pattern.test(file));
    if (!name) throw new Skipped('needs Lucene: apt install liblucene8-java libgoogle-gson-java');
    return join(JARS, name);
  }).join(':');
  const source = join(import.meta.dirname, 'LucenePeer.java');
  const classes = await bench.once('lucene', (folder) => run('javac', ['-cp', jars, '-d', folder, source]));
  // The throughput collector is the JVM's fastest for this work.
  const jvm = ['-XX:+UseParallelGC', '-Xmx2g', '-cp', `${classes.folder}:${jars}`];
  return run('java', [...jvm, 'LucenePeer', action, index, input]);
}

/** `stdout` is the number of documents. */
export function luceneIndex(bench: Bench, name: 'passages' | 'code'): Promise<Finished & { folder: string }> {
  return bench.once(`lucene-${name}`, async (folder) => peer(bench, 'build', folder, await bench.cached(name)));
}

export async function timeLucene(bench: Bench, index: string, queries: Query[]): Promise<Timing[]> {
  const job = join(bench.scratch('lucene-job'), 'job.json');
  writeFileSync(job, JSON.stringify({ queries, warmUps: WARM_UPS, passes: PASSES }));
  return JSON.parse((await peer(bench, 'time', index, job)).stdout);
}
