import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const LARGEST_LOG = 2 ** 20;

/** For bug reports. Never give it a query or a document's text. */
export interface Log {
  info(message: string): void;
  error(message: string, error: unknown): void;
}

/** An error's own message may quote the text that a parser choked on, so only its kind and place are kept. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const { code, syscall } = error as NodeJS.ErrnoException;
  const trace = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length) ?? '';
  const frames = trace.split('\n').filter((line) => /^\s+at /.test(line));
  return [[error.name, code, syscall].filter(Boolean).join(' '), ...frames].join('\n');
}

/** Writes logs/NAME.log, and keeps the megabyte before it as NAME.log.1. */
export function openLog(dataFolder: string, name: string): Log {
  const path = join(dataFolder, 'logs', `${name}.log`);
  const write = (level: string, text: string): void => {
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_LOG) renameSync(path, `${path}.1`);
      appendFileSync(path, `${new Date().toISOString()} ${level} ${text}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not turn a log line into a second fault.
    }
  };
  const oneLine = (message: string): string => message.replace(/\p{Cc}/gu, '?');
  return {
    info: (message) => write('info', oneLine(message)),
    error: (message, error) => write('error', `${oneLine(message)}: ${describe(error)}`),
  };
}
