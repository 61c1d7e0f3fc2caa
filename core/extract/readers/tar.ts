import { Readable } from 'node:stream';
import tar from 'tar-stream';
import { type Source, streamSource } from '../source.ts';
import type { Context, Member, Reading } from '../types.ts';

export async function* tarMembers(source: Source, context: Context): AsyncIterable<Member> {
  const input = Readable.from(source.chunks(), { highWaterMark: 1 });
  // The option, which its types lack, admits the format from before POSIX.
  const archive = tar.extract({ allowUnknownFormat: true } as object);
  input.on('data', () => context.heartbeat?.());
  input.on('error', (error) => archive.destroy(error));
  input.pipe(archive as unknown as NodeJS.WritableStream);
  try {
    for await (const entry of archive) {
      const { name: path, size = 0, mtime, type } = entry.header;
      // One iterator serves both the reader and the skipping of what it leaves.
      const chunks = (entry as AsyncIterable<Buffer>)[Symbol.asyncIterator]();
      const stream = { [Symbol.asyncIterator]: () => chunks };
      if (type === 'file' || type === 'contiguous-file') {
        yield { path, size, date: mtime?.getTime() || undefined, open: (name) => streamSource({ name }, stream, size) };
      }
      while (!(await chunks.next()).done);
    }
  } finally {
    input.destroy();
  }
}

export function read(source: Source, context: Context): Reading {
  return { members: tarMembers(source, context) };
}
