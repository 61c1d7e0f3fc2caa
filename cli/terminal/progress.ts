import type { Progress } from '../../core/api/sources.ts';
import { isBusy, type Status } from '../../core/api/status.ts';
import type { Engine } from '../../core/engine/engine.ts';
import { tell } from './output.ts';
import { grouped, oneLine } from './text.ts';

const BAR_WIDTH = 20;
const LOG_EVERY_MS = 10_000;
const CLEAR_LINE = '\r\x1b[K';
// With wrapping off the terminal cuts a long line itself, whatever the width of its characters.
const NO_WRAP = '\x1b[?7l';
const WRAP = '\x1b[?7h';

/** Shows progress on standard error while the work runs: a bar on a terminal, and elsewhere a line now and then. */
export async function withProgress<Result>(engine: Engine, work: () => Promise<Result>): Promise<Result> {
  const drawing = process.stderr.isTTY && process.env.TERM !== 'dumb';
  let logged = Date.now();
  const stop = engine.onStatus((status) => {
    const line = progressLine(status, drawing);
    if (drawing) process.stderr.write(CLEAR_LINE + NO_WRAP + oneLine(line) + WRAP);
    else if (line && Date.now() - logged >= LOG_EVERY_MS) {
      logged = Date.now();
      tell(line);
    }
  });
  try {
    return await work();
  } finally {
    stop();
    if (drawing) process.stderr.write(CLEAR_LINE);
  }
}

function progressLine({ sources }: Status, withBar: boolean): string {
  const busy = sources.find(isBusy);
  if (!busy?.progress) return '';
  const { done, queued, current } = busy.progress;
  const filled = Math.floor((BAR_WIDTH * done) / (done + queued || 1));
  const bar = withBar ? `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ` : '';
  return `${bar}${progressFigures(busy.progress)}  ${current[0] ?? busy.location}`;
}

export function progressFigures({ done, queued, failed, perSecond, secondsLeft }: Progress): string {
  const figures = [`${grouped(done)} of ${grouped(done + queued)}`];
  if (failed > 0) figures.push(`${grouped(failed)} failed`);
  if (perSecond > 0) figures.push(`${grouped(Math.round(perSecond))}/s`);
  if (secondsLeft)
    figures.push(`${secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`} left`);
  return figures.join(', ');
}
