import { query } from '../app/navigation.ts';

/** Longer than the gap between a typist's keys. */
const PAUSE_MS = 220;
let lastTyped = Number.NEGATIVE_INFINITY;
query.subscribe(() => {
  lastTyped = performance.now();
});

/**
 * Runs `work` after `soonestMs`, or later if the user is typing: the next key's search would have to wait behind it.
 * Gives the function that calls it off.
 */
export function whenTypingPauses(work: () => void, soonestMs = 0): () => void {
  let timer = window.setTimeout(function check() {
    const left = lastTyped + PAUSE_MS - performance.now();
    if (left > 0) timer = window.setTimeout(check, left);
    else work();
  }, soonestMs);
  return () => clearTimeout(timer);
}
