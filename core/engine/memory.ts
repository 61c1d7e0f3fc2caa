import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MessageChannel } from 'node:worker_threads';

const QUIET_MS = 3000;

/**
 * On a large machine V8 lets a heap reach four times what is alive, and a long pass fills that with finished jobs.
 * Only for such a pass: with any flag changed, Node compiles its own modules anew in each worker.
 */
export function keepHeapsTight(): void {
  setFlagsFromString('--heap-growing-percent=40');
}

let gc: (() => void) | undefined;

/** V8 sees little reason to collect a small heap, however large the dead buffers that it points to. */
export function collectGarbage(): void {
  if (!gc) {
    // The flag stays set: it is shared with other threads, which may be about to ask as well.
    setFlagsFromString('--expose-gc');
    gc = runInNewContext('gc') as () => void;
  }
  gc();
}

/** Frees a large buffer at once: posting it to a closed port takes it away and delivers it nowhere. */
export function free(buffer: ArrayBuffer): void {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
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
