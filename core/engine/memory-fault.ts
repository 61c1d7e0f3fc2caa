import { constants } from 'node:os';

/** A page that is missing from a mapped file, a wild pointer, and one of LMDB's own assertions. */
const SIGNALS = ['SIGBUS', 'SIGSEGV', 'SIGABRT'] as const;
/** An access violation, and a page that could not be read in. */
const WINDOWS_CODES = [0xc0000005, 0xc0000006];

/** Whether a process died as a damaged store makes it. Windows tells by the exit code, others by the signal. */
export function isMemoryFault(code: number | null, signal: NodeJS.Signals | number | null): boolean {
  return process.platform === 'win32'
    ? WINDOWS_CODES.includes((code ?? 0) >>> 0)
    : SIGNALS.some((name) => signal === name || signal === constants.signals[name]);
}
