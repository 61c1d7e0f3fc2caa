// The top ten on `passages`, beside Lucene.
import type { Bench } from '../harness/bench.ts';
import { drawQueries, KINDS, sameMatches, type Timing, TOP_TEN, takingTurns, timeDowser } from '../harness/queries.ts';
import { mean } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { luceneIndex, timeLucene } from '../peers/lucene.ts';

const OF_EACH_KIND = 300;

export default async function* queriesSuite(bench: Bench): AsyncIterable<Row> {
  const queries = await drawQueries(bench.passages, OF_EACH_KIND, bench.seed);
  const [theirIndex, ourIndex] = [await luceneIndex(bench, 'passages'), await bench.indexed('passages')];
  const [lucene, dowser] = await takingTurns(
    () => timeLucene(bench, theirIndex.folder, queries),
    () => timeDowser(bench, ourIndex.folder, queries, TOP_TEN),
  );
  const microseconds = (timings: Timing[]): number => mean(timings.map(({ ms }) => ms * 1000));
  for (const kind of KINDS) {
    const [ours, theirs] = [dowser, lucene].map((timings) => timings.filter((_, at) => queries[at].kind === kind));
    yield {
      work: `Top 10 on passages: ${kind}, mean`,
      unit: 'µs',
      dowser: microseconds(ours),
      peer: { name: 'Lucene', value: microseconds(theirs) },
      must: { lead: 2 },
      aim: { lead: 4 },
      note: sameMatches(ours, theirs),
    };
  }
}
