// One `dowser search` from a shell, beside Node doing nothing.
import { type Bench, DOWSER, readIntoCache } from '../harness/bench.ts';
import { run } from '../harness/processes.ts';
import { drawQueries, typed } from '../harness/queries.ts';
import { percentile } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';

const OF_EACH_KIND = 20;

/** The shell does the timing: starting a process from this large one would add the same 5 to 10 ms to both sides. */
async function inShell(args: string[], data: string): Promise<{ ms: number; output: string }> {
  const script = 'start=$EPOCHREALTIME; "$@" 2>/dev/null && echo $start $EPOCHREALTIME';
  const env = { DOWSER_DATA: data, LC_NUMERIC: 'C' };
  const lines = (await run('bash', ['-c', script, 'bash', process.execPath, ...args], { env })).stdout
    .trimEnd()
    .split('\n');
  const [start, end] = (lines.pop() as string).split(' ').map(Number);
  return { ms: (end - start) * 1000, output: lines.join('') };
}

export default async function* startupSuite(bench: Bench): AsyncIterable<Row> {
  for (const name of ['passages', 'home'] as const) {
    const { folder } = await bench.indexed(name);
    const queries = await drawQueries(await bench.documents(name), OF_EACH_KIND, bench.seed);
    await readIntoCache(folder);
    const ours = [];
    const theirs = [];
    // Taking turns lets both sides feel the same changes in the machine's load.
    for (const query of queries) {
      const prefix = query.kind === 'prefix' ? ['--prefix'] : [];
      const { ms, output } = await inShell([DOWSER, 'search', ...prefix, typed(query)], folder);
      if (output === '') throw new Error(`No hits for ${typed(query)}`);
      ours.push(ms);
      theirs.push((await inShell(['-e', '0'], folder)).ms);
    }
    yield {
      work: `One dowser search of ${name} from the shell, median`,
      unit: 'ms',
      dowser: percentile(ours, 50),
      peer: { name: 'node -e 0', value: percentile(theirs, 50) },
      must: { within: 3 },
      aim: { within: 2 },
    };
  }
}
