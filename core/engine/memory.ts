import { setFlagsFromString } from 'node:v8';
import { collectGarbage } from '../index/garbage.ts';

const QUIET_MS = 3000;
const LONG_PASS_FLAGS = [
  '--heap-growing-percent=40',
  '--max-inlined-bytecode-size-cumulative=200',
  '--no-parallel-scavenge',
];

/**
 * Only for a long pass: with any flag changed, Node compiles its own modules anew in each worker.
 * On a large machine V8 lets a heap reach four times what is alive, and a long pass fills that with finished jobs.
 * And as the pool keeps every core busy, the time that V8's own threads spend, in each worker over again, on deep
 * inlining and on collecting in parallel is taken from the work.
 */
export function tuneForLongPass(): void {
  for (const flag of LONG_PASS_FLAGS) setFlagsFromString(flag);
}

/**
 * Gives the function to call at each sign of work. When they stop, this thread's garbage is collected: a scan leaves
 * hundreds of megabytes of it, which V8 holds for as long as nothing more is allocated.
 */
export function collectWhenQuiet(): () => void {
  const timer = setTimeout(() => {
    collectGarbage();
    // The second collection gives back the pages that the first has emptied.
    collectGarbage();
  }, QUIET_MS).unref();
  return () => void timer.refresh();
}
