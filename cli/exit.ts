import { constants } from 'node:os';
import { getSystemErrorMap } from 'node:util';
import { UserError } from '../core/api/errors.ts';

export const EXIT = { success: 0, failure: 1, usage: 2 };

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
type StopSignal = (typeof STOP_SIGNALS)[number];

export class UsageError extends UserError {}

/** A system error as "PATH: no such file or directory", without its code and the name of the call. */
export function plainMessage({ message, errno = 0, path }: NodeJS.ErrnoException, about = path): string {
  const reason = getSystemErrorMap().get(errno)?.[1];
  return reason && about ? `${about}: ${reason}` : (reason ?? message);
}

/** Ends the command with nothing more to say. */
export class QuietExit extends Error {
  constructor(readonly exitCode: number) {
    super(`Exit code ${exitCode}`);
  }
}

let request: Promise<QuietExit> | undefined;

/** Resolves at the first request to stop, leaving the caller to tidy up. A second one ends the process at once. */
export function stopRequested(): Promise<QuietExit> {
  request ??= new Promise((resolve) => {
    const stop = (signal: StopSignal): void => {
      for (const name of STOP_SIGNALS) process.off(name, stop);
      resolve(new QuietExit(128 + constants.signals[signal]));
    };
    for (const name of STOP_SIGNALS) process.on(name, stop);
  });
  return request;
}

/** Waits for the work, or throws `QuietExit` on Ctrl-C so that `finally` blocks run. */
export function interruptible<Result>(work: Promise<Result>): Promise<Result> {
  return Promise.race([work, stopRequested().then((interruption) => Promise.reject(interruption))]);
}
