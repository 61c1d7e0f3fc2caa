// The desktop app with `code` indexed and watched, beside an empty Electron window.
import { type Bench, readIntoCache } from '../harness/bench.ts';
import { drawQueries } from '../harness/queries.ts';
import type { Row } from '../harness/suite.ts';
import { idleRows } from './idle.ts';
import { launchRow } from './launch.ts';
import { typingRows } from './typing.ts';
import { needElectron } from './window.ts';

/** Half are typed at rest: some 300 keys, so that the 95th percentile is not one of a handful. */
const QUERIES = 48;

export default async function* appSuite(bench: Bench): AsyncIterable<Row> {
  needElectron();
  const data = await bench.copyOfIndexed('code');
  const drawn = await drawQueries(await bench.documents('code'), QUERIES, bench.seed);
  const words = (kind: string): string[] => drawn.filter((query) => query.kind === kind).map(({ words }) => words);
  const [word] = words('term');
  const emptyProfile = bench.scratch('empty-window');

  await readIntoCache(data);
  yield await launchRow(data, word, emptyProfile);
  yield* await idleRows(data, word, emptyProfile);
  await readIntoCache(data);
  yield* await typingRows(data, words('and'), bench.corpus('home'));
}
