import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { privateMb } from '../harness/processes.ts';
import { sum } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { type Started, startDowser, startEmptyWindow } from './start.ts';

/** Long enough for the pass at start to end, workers to leave, the mirror to be dropped and V8 to give memory back. */
const SETTLE_MS = 50_000;
const WATCH_MS = 5_000;
const TICK_MS = 10;

/** Processor time so far, of a process and its descendants. */
function cpuMs(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /, '')
    .split(' ');
  const [user, system] = fields.slice(11, 13).map(Number);
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
  );
  return (user + system) * TICK_MS + sum(children.map((child) => cpuMs(Number(child))));
}

async function atRest({ pid, stop }: Started): Promise<{ mb: number; percent: number }> {
  try {
    await delay(SETTLE_MS);
    const before = cpuMs(pid);
    await delay(WATCH_MS);
    return { mb: privateMb(pid), percent: ((cpuMs(pid) - before) / WATCH_MS) * 100 };
  } finally {
    await stop();
  }
}

/** Both are left alone with their windows open, Dowser's on the results of a search and without the focus. */
export async function idleRows(data: string, word: string, emptyProfile: string): Promise<Row[]> {
  const empty = await startEmptyWindow(emptyProfile);
  const [theirs, ours] = await Promise.all([atRest(empty), startDowser(data, word).then(atRest)]);
  const name = 'empty window';
  return [
    {
      work: 'Idle app, private memory',
      unit: 'MB',
      dowser: ours.mb,
      peer: { name, value: theirs.mb },
      must: { extra: 150 },
      aim: { extra: 80 },
    },
    {
      work: 'Idle app, processor',
      unit: '%',
      dowser: ours.percent,
      peer: { name, value: theirs.percent },
      must: { extra: 1 },
      note: `of one core over ${WATCH_MS / 1000} s, which the clock gives in steps of ${(TICK_MS / WATCH_MS) * 100}%`,
    },
  ];
}
