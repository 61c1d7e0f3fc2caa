// The top ten on `passages`, beside Lucene.
import type { Bench } from '../harness/bench.ts';
import { drawQueries, KINDS, sameMatches, type Timing, TOP_TEN, timeDowser } from '../harness/queries.ts';
import { mean } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { luceneIndex, timeLucene } from '../peers/lucene.ts';

const OF_EACH_KIND = 300;
/** The sides take turns, each time in a new process, so that neither has the machine's slow minute to itself. */
const ROUNDS = 3;

function quickerOf(timings: Timing[], earlier: Timing[]): Timing[] {
  return timings.map((timing, at) => (earlier[at]?.ms < timing.ms ? earlier[at] : timing));
}

export default async function* queriesSuite(bench: Bench): AsyncIterable<Row> {
  const queries = await drawQueries(bench.passages, OF_EACH_KIND, bench.seed);
  const [theirIndex, ourIndex] = [await luceneIndex(bench, 'passages'), await bench.indexed('passages')];
  let lucene: Timing[] = [];
  let dowser: Timing[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    lucene = quickerOf(await timeLucene(bench, theirIndex.folder, queries), lucene);
    dowser = quickerOf(await timeDowser(bench, ourIndex.folder, queries, TOP_TEN), dowser);
  }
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
