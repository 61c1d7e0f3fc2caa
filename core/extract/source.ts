import { closeSync, constants, createReadStream, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { UserError } from '../api/errors.ts';
import { LIMITS, MEGABYTE } from './limits.ts';
import { tooLarge } from './problems.ts';

export interface Labels {
  name: string;
  contentType?: string;
  url?: string;
}

/** Bytes to read, whether they lie on disk, in memory or inside a stream. Use `bytes` or `chunks`, once. */
export interface Source extends Labels {
  /** For a stream of unknown length, what has been read so far. */
  size: number;
  /** The first bytes, enough to tell the format. */
  head: Buffer;
  /** Set for a large file on disk, which a reader may prefer to read in parts. */
  path?: string;
  bytes(limit?: number): Buffer | Promise<Buffer>;
  chunks(): AsyncIterable<Buffer> | Iterable<Buffer>;
}

const HEAD_BYTES = 8192;
/** Up to this size, one read of everything is cheaper than a look at the head first. */
export const SMALL_FILE_BYTES = MEGABYTE;

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function memorySource({ name, contentType, url }: Labels, content: Uint8Array): Source {
  const bytes = asBuffer(content);
  return {
    name,
    contentType,
    url,
    size: bytes.length,
    head: bytes.subarray(0, HEAD_BYTES),
    bytes(limit = LIMITS.fileBytes) {
      if (bytes.length > limit) throw tooLarge(limit);
      return bytes;
    },
    chunks: () => [bytes],
  };
}

/** Reads `length` bytes at `position`, or as many as the file still has, into the start of `into` if they fit. */
export function readAt(descriptor: number, position: number, length: number, into?: Buffer): Buffer {
  const buffer = into && length <= into.length ? into.subarray(0, length) : Buffer.allocUnsafe(length);
  let filled = 0;
  while (filled < length) {
    const count = readSync(descriptor, buffer, filled, length - filled, position + filled);
    if (count === 0) return buffer.subarray(0, filled);
    filled += count;
  }
  return buffer;
}

/** The caller closes the descriptor. */
export function openRegularFile(path: string): { descriptor: number; size: number } {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const descriptor = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  const stats = fstatSync(descriptor);
  if (stats.isFile()) return { descriptor, size: stats.size };
  closeSync(descriptor);
  throw new UserError('It is not a regular file.');
}

export function fileSource(name: string, path: string, into?: Buffer): Source {
  const { descriptor, size } = openRegularFile(path);
  try {
    if (size <= SMALL_FILE_BYTES) return memorySource({ name }, readAt(descriptor, 0, size, into));
    return {
      name,
      size,
      path,
      head: readAt(descriptor, 0, HEAD_BYTES),
      bytes(limit = LIMITS.fileBytes) {
        if (size > limit) throw tooLarge(limit);
        return readFileSync(path);
      },
      chunks: () => createReadStream(path, { highWaterMark: MEGABYTE }),
    };
  } finally {
    closeSync(descriptor);
  }
}

/** `size` is the length that the container promises, if it does. */
export async function streamSource(labels: Labels, stream: AsyncIterable<Buffer>, size = 0): Promise<Source> {
  const iterator = stream[Symbol.asyncIterator]();
  const first: Buffer[] = [];
  let seen = 0;
  while (seen < HEAD_BYTES) {
    const next = await iterator.next();
    if (next.done) return memorySource(labels, Buffer.concat(first));
    first.push(next.value);
    seen += next.value.length;
  }
  const start = Buffer.concat(first);
  const source: Source = {
    ...labels,
    size: Math.max(size, seen),
    head: start.subarray(0, HEAD_BYTES),
    async bytes(limit = LIMITS.fileBytes) {
      const parts: Buffer[] = [];
      for await (const chunk of source.chunks()) {
        if (source.size > limit) throw tooLarge(limit);
        parts.push(chunk);
      }
      return Buffer.concat(parts);
    },
    // Stopping early leaves the stream open: its container has to skip the rest.
    async *chunks() {
      yield start;
      for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
        seen += next.value.length;
        source.size = Math.max(size, seen);
        yield next.value;
      }
    },
  };
  return source;
}
