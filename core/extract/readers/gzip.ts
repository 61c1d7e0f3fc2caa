import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { metered } from '../containers.ts';
import { extensionOf, TAR } from '../formats.ts';
import { type Source, streamSource } from '../source.ts';
import type { Context, Member, Reading } from '../types.ts';
import { tarMembers } from './tar.ts';

async function* members(source: Source, context: Context): AsyncIterable<Member> {
  // A fault reaches whoever reads `output`, so the callback has nothing to do.
  const output = pipeline(
    Readable.from(source.chunks(), { highWaterMark: 1 }),
    createGunzip({ chunkSize: 65_536 }),
    () => {},
  );
  try {
    const path = source.name.replace(/\.gz$/i, '').replace(/\.tgz$/i, '.tar');
    const inner = await streamSource({ name: path }, metered(output, context));
    if (extensionOf(path) === 'tar' || TAR.test(inner.head.toString('latin1'))) yield* tarMembers(inner, context);
    else yield { path, size: inner.size, open: () => inner };
  } finally {
    output.destroy();
  }
}

export function read(source: Source, context: Context): Reading {
  return { members: members(source, context) };
}
