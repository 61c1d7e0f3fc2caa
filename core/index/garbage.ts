import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
let gc: (() => void) | undefined;

/** V8 sees little reason to collect a small heap, however large the dead buffers that it points to. */
export function collectGarbage(): void {
  if (!gc) {
    // The flag stays set: it is shared with other threads, which may be about to ask as well.
    (require('node:v8') as typeof import('node:v8')).setFlagsFromString('--expose-gc');
    gc = (require('node:vm') as typeof import('node:vm')).runInNewContext('gc') as () => void;
  }
  gc();
}
