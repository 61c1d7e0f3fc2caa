// One `dowser search` from a shell, beside Node doing nothing.
import { type Bench, readIntoCache } from '../harness/bench.ts';
import { run } from '../harness/processes.ts';
import { drawQueries, typed } from '../harness/queries.ts';
import { percentile } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';

const OF_EACH_KIND = 20;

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
      const { seconds, stdout } = await bench.dowser(folder, 'search', ...prefix, typed(query));
      if (stdout === '') throw new Error(`No hits for ${typed(query)}`);
      ours.push(seconds * 1000);
      theirs.push((await run(process.execPath, ['-e', '0'])).seconds * 1000);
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
