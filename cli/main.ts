import type { CommanderError } from 'commander';
import { UserError } from '../core/api/errors.ts';
import { EXIT, plainMessage, QuietExit, UsageError } from './exit.ts';
import { isPlainSearch, LEFT_OUT } from './launching.ts';
import { allWritten, tell } from './terminal/output.ts';

/** Runs the `dowser` command on the words after its name, and gives its exit code. */
export async function main(argv: string[]): Promise<number> {
  try {
    await run(argv);
    return EXIT.success;
  } catch (error) {
    return report(error as NodeJS.ErrnoException);
  } finally {
    await allWritten();
  }
}

async function run(argv: string[]): Promise<void> {
  if (isPlainSearch(argv)) return (await import('./commands/search.ts')).search(argv.slice(1), {});
  await (await import('./program.ts')).defineProgram(argv).parseAsync(argv, { from: 'user' });
}

function report(error: NodeJS.ErrnoException): number {
  if (error.code === LEFT_OUT) throw error;
  // Commander has printed its help or complaint by now.
  if (String(error.code).startsWith('commander.'))
    return (error as CommanderError).exitCode === 0 ? EXIT.success : EXIT.usage;
  if (error instanceof QuietExit) return error.exitCode;
  // The reader has all it wants, as with `dowser export | head`.
  if (error.code === 'EPIPE' && error.syscall === 'write') return EXIT.success;
  const expected = error instanceof UserError || error.syscall !== undefined;
  for (const line of (expected ? plainMessage(error) : (error.stack ?? String(error))).split('\n'))
    tell(`dowser: ${line}`);
  return error instanceof UsageError ? EXIT.usage : EXIT.failure;
}
