// Fifty clients searching through `dowser serve`, first at rest and then while it indexes `code`.
import type { Api } from '../../core/api/contract.ts';
import type { Bench } from '../harness/bench.ts';
import { drawQueries, type Query, typed } from '../harness/queries.ts';
import { milliseconds, serve } from '../harness/server.ts';
import { percentile } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { figure } from '../harness/table.ts';

const CLIENTS = 50;

export default async function* httpSuite(bench: Bench): AsyncIterable<Row> {
  const queries = await drawQueries(bench.passages, 300, bench.seed);
  const { api, stop } = await serve(await bench.copyOfIndexed('passages'));
  try {
    // Opens the connections and lets V8 compile the server's code.
    await load(api, queries, 2, 'warming up');
    yield* await load(api, queries, 4, 'at rest');
    const { id } = await api.addSource({ target: bench.corpus('code') });
    const rows = await load(api, queries, 8, 'while indexing');
    const source = (await api.status()).sources.find((one) => one.id === id);
    if (source?.state !== 'indexing') throw new Error('Indexing ended before the clients did.');
    yield* rows;
  } finally {
    await stop();
  }
}

async function load(api: Api, queries: Query[], seconds: number, when: string): Promise<Row[]> {
  const end = performance.now() + seconds * 1000;
  const waits: number[] = [];
  let errors = 0;
  async function client(number: number): Promise<void> {
    for (let at = Math.floor((number * queries.length) / CLIENTS); performance.now() < end; at++) {
      const query = queries[at % queries.length];
      const search = (): Promise<unknown> =>
        api.search({ query: typed(query), prefix: query.kind === 'prefix' }).then(
          // Each query was drawn from a document, so an empty answer is an error too.
          ({ hits }) => hits.length > 0 || errors++,
          () => errors++,
        );
      waits.push(await milliseconds(search));
    }
  }
  const took = await milliseconds(() => Promise.all(Array.from({ length: CLIENTS }, (_, number) => client(number))));
  const work = `HTTP, ${CLIENTS} clients on passages, ${when}`;
  const note = `a client waits ${figure(percentile(waits, 50))} ms at the median, ${figure(percentile(waits, 99))} at the 99th percentile`;
  return [
    { work, unit: 'searches/s', dowser: waits.length / (took / 1000), higherIsBetter: true, note },
    { work: `${work}: errors`, unit: 'errors', dowser: errors, must: { atMost: 0 } },
  ];
}
