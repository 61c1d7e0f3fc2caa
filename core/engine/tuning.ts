import { availableParallelism, totalmem } from 'node:os';
import { MEGABYTE } from '../extract/limits.ts';
import type { AnalyzerName } from '../text/analyzer.ts';

const MOST_WORKERS = 6;
/** How much of the computer's memory earns one worker, which takes about a sixteenth of that. */
const MEMORY_A_WORKER = 4000 * MEGABYTE;

/** How the engine works, where `dowser batch` or a test needs something else. All of it can cross threads. */
export interface Tuning {
  analyzer?: AnalyzerName;
  workers: number;
  /** The path of a module whose `extract` reads files in place of core/extract. */
  extractor?: string;
  /** How long a reader may go without progress. */
  stallMs: number;
  /** How much memory a reader may take for one step, such as a page or a member. */
  readerBytes: number;
  /** Indexing stops when the disk has less than this free. */
  reserveBytes: number;
  /** How many folders may be watched. Default: a share of what the system allows. */
  watches?: number;
  /** How long workers stay once there is nothing to do. */
  idleMs: number;
  /** The unit of every schedule. */
  minuteMs: number;
}

export function tuned(changes: Partial<Tuning> = {}): Tuning {
  return {
    workers: Math.max(2, Math.min(availableParallelism(), MOST_WORKERS, Math.floor(totalmem() / MEMORY_A_WORKER))),
    stallMs: 60_000,
    readerBytes: 3072 * MEGABYTE,
    reserveBytes: 256 * MEGABYTE,
    idleMs: 5000,
    minuteMs: 60_000,
    ...changes,
  };
}
