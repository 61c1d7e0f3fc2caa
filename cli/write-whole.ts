import { pipeline } from 'node:stream/promises';
import { UserError } from '../core/api/errors.ts';
import { replaceFile } from '../core/engine/export/replace-file.ts';
import { interruptible, plainMessage } from './exit.ts';

/** Streams text to a file. A failure, or Ctrl-C, leaves the file as it was. */
export async function writeWhole(path: string, chunks: Iterable<string> | AsyncIterable<string>): Promise<void> {
  try {
    await replaceFile(path, (file) => interruptible(pipeline(chunks, file)));
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    throw failure.syscall && failure.code !== 'EPIPE'
      ? new UserError(`Cannot write ${plainMessage(failure, path)}`)
      : error;
  }
}
