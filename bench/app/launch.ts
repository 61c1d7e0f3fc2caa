import { setTimeout as delay } from 'node:timers/promises';
import { percentile } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { type Started, startDowser, startEmptyWindow } from './start.ts';

const RUNS = 15;
/** Long enough for an app to write what it keeps for its next start. */
const FIRST_STAY_MS = 3_000;

async function timed(starting: Promise<Started>, stayMs: number): Promise<number> {
  const { ms, stop } = await starting;
  await delay(stayMs);
  await stop();
  return ms;
}

/** The two take turns, after one start each that fills their profiles and caches. */
export async function launchRow(data: string, word: string, emptyProfile: string): Promise<Row> {
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let run = 0; run <= RUNS; run++) {
    const stayMs = run === 0 ? FIRST_STAY_MS : 0;
    theirs.push(await timed(startEmptyWindow(emptyProfile), stayMs));
    ours.push(await timed(startDowser(data, word), stayMs));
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
