import type { Source } from '../source.ts';
import type { Context, Member, Reading } from '../types.ts';
import { Zip } from '../zip.ts';

const UNIX_TYPE_SHIFT = 28;
const UNIX_LINK = 0xa;

async function* members(source: Source, context: Context): AsyncIterable<Member> {
  const zip = await Zip.open(source, context);
  try {
    for await (const [path, entry] of zip.entries()) {
      if (path.startsWith('__MACOSX/') || entry.externalFileAttributes >>> UNIX_TYPE_SHIFT === UNIX_LINK) continue;
      const date = entry.getLastModDate().getTime();
      yield { path, size: entry.uncompressedSize, date, open: (name) => zip.read(entry, name) };
    }
  } finally {
    zip.close();
  }
}

export function read(source: Source, context: Context): Reading {
  return { members: members(source, context) };
}
