import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const QUIET_MS = 3000;

/**
 * On a large machine V8 lets a heap reach four times what is alive, and a long pass fills that with finished jobs.
 * Only for such a pass: with any flag changed, Node compiles its own modules anew in each worker.
 */
export function keepHeapsTight(): void {
  setFlagsFromString('--heap-growing-percent=40');
}

/**
 * Gives the function to call at each sign of work. When they stop, this thread's garbage is collected: a scan leaves
 * hundreds of megabytes of it, which V8 holds for as long as nothing more is allocated.
 */
export function collectWhenQuiet(): () => void {
  setFlagsFromString('--expose-gc');
  // The second collection gives back the pages that the first has emptied.
  const timer = setTimeout(runInNewContext('() => { gc(); gc(); }'), QUIET_MS).unref();
  setFlagsFromString('--no-expose-gc');
  return () => void timer.refresh();
}
