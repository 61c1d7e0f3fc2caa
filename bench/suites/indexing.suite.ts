// Building an index of `passages` and `code`, beside Lucene. Each time is that of the whole process.
import type { Bench } from '../harness/bench.ts';
import { megabytesUnder } from '../harness/files.ts';
import type { Row } from '../harness/suite.ts';
import { figure } from '../harness/table.ts';
import { luceneIndex } from '../peers/lucene.ts';

/** Dowser leaves out hidden files, which are a few in a thousand. */
const LEAST_SHARE = 0.99;

export default async function* indexingSuite(bench: Bench): AsyncIterable<Row> {
  for (const name of ['passages', 'code'] as const) {
    const lucene = await luceneIndex(bench, name);
    const dowser = await bench.indexed(name);
    const { documents } = JSON.parse((await bench.dowser(dowser.folder, 'status', '--json')).stdout);
    const [ours, theirs] = [documents - (await bench.matches(dowser.folder, 'type:folder')), Number(lucene.stdout)];
    const note = `${figure(ours)} documents, and ${figure(theirs)} in Lucene`;
    if (!(ours >= theirs * LEAST_SHARE)) throw new Error(`Not the same work on ${name}: ${note}`);
    yield {
      work: `Indexing ${name}`,
      unit: 's',
      dowser: dowser.seconds,
      peer: { name: 'Lucene', value: lucene.seconds },
      must: { lead: 2 },
      aim: { lead: 3 },
      note,
    };
    yield {
      work: `Index size of ${name}`,
      unit: 'MB',
      dowser: megabytesUnder(dowser.folder),
      peer: { name: 'Lucene', value: megabytesUnder(lucene.folder) },
      must: { within: 1.25 },
      aim: { within: 1 },
    };
    yield {
      work: `Peak private memory, indexing ${name}`,
      unit: 'MB',
      dowser: dowser.peakMb,
      peer: { name: 'Lucene', value: lucene.peakMb },
      must: name === 'code' ? { atMost: 700 } : undefined,
    };
  }
}
