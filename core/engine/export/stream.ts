import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { IndexReader, Snapshot } from '../../index/reader.ts';

const CHUNK_LENGTH = 2 ** 16;

/** Joins small pieces, since each write has a cost of its own. */
export function* inChunks(pieces: Iterable<string>): Iterable<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}

/** Streams text about one state of the index, however slowly it is read and whatever is committed meanwhile. */
export async function* fromSnapshot(
  reader: IndexReader,
  write: (snapshot: Snapshot) => Iterable<string>,
): AsyncIterable<string> {
  const chunks = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const held = reader
    .hold((snapshot) => pipeline(inChunks(write(snapshot)), chunks))
    .catch((error) => chunks.destroy(error));
  try {
    yield* chunks;
  } finally {
    await held;
  }
}
