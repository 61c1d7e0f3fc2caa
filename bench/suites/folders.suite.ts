// Indexing a personal folder, and finding that nothing has changed, beside Recoll.
import type { Bench } from '../harness/bench.ts';
import { megabytesUnder } from '../harness/files.ts';
import { type Finished, run } from '../harness/processes.ts';
import { sameMatches, type Timing } from '../harness/queries.ts';
import type { Row } from '../harness/suite.ts';
import { recollIndex, recollMatches, recollPass } from '../peers/recoll.ts';

/** Recoll counts exactly only up to a thousand matches, so these are words that fewer documents have. */
const PROBES = ['matrix', 'password', 'backup', 'recursive', 'bracket', 'algorithm', 'decimal'];

async function bestSeconds(work: () => Promise<Finished>): Promise<number> {
  const times = [];
  for (let round = 0; round < 3; round++) times.push((await work()).seconds);
  return Math.min(...times);
}

export default async function* foldersSuite(bench: Bench): AsyncIterable<Row> {
  yield* firstPass(bench);
  const nodeStart = await bestSeconds(() => run(process.execPath, ['-e', '0']));
  for (const name of ['home', 'code'] as const) {
    const recoll = await recollIndex(bench, name);
    const dowser = await bench.indexed(name);
    yield {
      work: `No-change pass over ${name}, less Node's start`,
      unit: 's',
      dowser: (await bestSeconds(() => bench.dowser(dowser.folder, 'update'))) - nodeStart,
      peer: { name: 'Recoll', value: await bestSeconds(() => recollPass(recoll.folder)) },
      must: { lead: 1 },
      aim: { lead: 2 },
      note: name === 'code' ? "Recoll's index holds names only" : undefined,
    };
  }
}

async function* firstPass(bench: Bench): AsyncIterable<Row> {
  const recoll = await recollIndex(bench, 'home');
  const dowser = await bench.indexed('home');
  const notes = [];
  for (const filter of ['ext:html', 'ext:pdf']) {
    const ours: Timing[] = [];
    const theirs: Timing[] = [];
    for (const word of PROBES) {
      ours.push({ ms: 0, total: await bench.matches(dowser.folder, `${word} ${filter}`) });
      theirs.push({ ms: 0, total: await recollMatches(recoll.folder, `${word} ${filter}`) });
    }
    notes.push(`${filter} ${sameMatches(ours, theirs)}`);
  }
  yield {
    work: 'Indexing home',
    unit: 's',
    dowser: dowser.seconds,
    peer: { name: 'Recoll', value: recoll.seconds },
    must: { lead: 5 },
    aim: { lead: 10 },
    note: notes.join('; '),
  };
  yield {
    work: 'Index size of home',
    unit: 'MB',
    dowser: megabytesUnder(dowser.folder),
    peer: { name: 'Recoll', value: megabytesUnder(recoll.folder) },
    must: { within: 0.5 },
  };
  yield {
    work: 'Peak private memory, indexing home',
    unit: 'MB',
    dowser: dowser.peakMb,
    peer: { name: 'Recoll', value: recoll.peakMb },
  };
}
