// The whole default search, with snippets, total and facets, beside SQLite FTS5 on the text that Dowser extracted.
import type { Bench } from '../harness/bench.ts';
import { drawQueries, sameMatches, type Timing, takingTurns, timeDowser } from '../harness/queries.ts';
import { percentile } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { fts5Index, timeFts5 } from '../peers/fts5.ts';

const OF_EACH_KIND = { home: 100, code: 20 };

export default async function* searchSuite(bench: Bench): AsyncIterable<Row> {
  for (const name of ['home', 'code'] as const) {
    const { folder: data } = await bench.indexed(name);
    const documents = await bench.documents(name);
    const queries = await drawQueries(documents, OF_EACH_KIND[name], bench.seed);
    const database = await fts5Index(bench, name, documents);
    const [theirs, ours] = await takingTurns(
      () => timeFts5(database, queries),
      () => timeDowser(bench, data, queries, []),
    );
    for (const [label, percent] of [
      ['median', 50],
      ['99th percentile', 99],
    ] as const) {
      const time = (timings: Timing[]): number =>
        percentile(
          timings.map(({ ms }) => ms),
          percent,
        );
      yield {
        work: `Default search on ${name}, ${label}`,
        unit: 'ms',
        dowser: time(ours),
        peer: { name: 'FTS5', value: time(theirs) },
        must: { lead: 5 },
        aim: { lead: 10 },
        note: sameMatches(ours, theirs),
      };
    }
  }
}
