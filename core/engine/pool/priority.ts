import { constants, setPriority } from 'node:os';

/** On Linux this slows only the calling thread, and leaves the one that answers queries as it is. */
export function lowerPriority(): void {
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It already runs at a lower priority.
  }
}
