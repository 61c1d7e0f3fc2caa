import { createWriteStream, openSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import type { Writable } from 'node:stream';

/** Has `write` fill a file, which keeps its old content and permissions unless all of the new could be written. */
export async function replaceFile(
  path: string,
  write: (file: Writable) => Promise<void>,
  newMode?: number,
): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device, such as /dev/stdout, must not be replaced.
  if (old && !old.isFile()) return write(createWriteStream(path));
  const target = old ? realpathSync(path) : path;
  const unfinished = `${target}.${process.pid}.part`;
  // A stream would open it later, perhaps after a failure has removed it.
  const file = createWriteStream(unfinished, { fd: openSync(unfinished, 'wx', old?.mode ?? newMode) });
  try {
    await write(file);
    renameSync(unfinished, target);
  } catch (error) {
    file.destroy();
    rmSync(unfinished, { force: true });
    throw error;
  }
}
