import { createWriteStream, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../core/api/errors.ts';
import { interruptible, plainMessage } from './exit.ts';

/** Streams text to a file, which keeps its old content unless all of the new could be written. */
export async function writeWhole(path: string, chunks: Iterable<string> | AsyncIterable<string>): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device, such as /dev/stdout, must not be replaced.
  if (old && !old.isFile()) return pipeline(chunks, createWriteStream(path));
  const target = old ? realpathSync(path) : path;
  const unfinished = `${target}.${process.pid}.part`;
  const file = createWriteStream(unfinished, { flags: 'wx', mode: old?.mode });
  try {
    await interruptible(pipeline(chunks, file));
    renameSync(unfinished, target);
  } catch (error) {
    file.destroy();
    rmSync(unfinished, { force: true });
    const failure = error as NodeJS.ErrnoException;
    throw failure.syscall ? new UserError(`Cannot write ${plainMessage(failure, path)}`) : error;
  }
}
