import { percentile } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { type Started, startDowser, startEmptyWindow } from './start.ts';

const RUNS = 5;

async function timed(starting: Promise<Started>): Promise<number> {
  const { ms, stop } = await starting;
  await stop();
  return ms;
}

/** The two take turns, after one start each that fills their profiles and caches. */
export async function launchRow(data: string, word: string, emptyProfile: string): Promise<Row> {
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let run = 0; run <= RUNS; run++) {
    theirs.push(await timed(startEmptyWindow(emptyProfile)));
    ours.push(await timed(startDowser(data, word)));
  }
  return {
    work: 'Launch to first result',
    unit: 'ms',
    dowser: percentile(ours.slice(1), 50),
    peer: { name: 'empty window', value: percentile(theirs.slice(1), 50) },
    aim: { within: 1.5 },
    note: `median of ${RUNS}, each to its paint`,
  };
}
