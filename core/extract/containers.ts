import { posix } from 'node:path';
import { MEMBER_SEPARATOR } from '../api/documents.ts';
import { UserError } from '../api/errors.ts';
import { formatSize, LIMITS } from './limits.ts';
import type { Context, ExtractOptions, Member } from './types.ts';

/** `size` is the input's own, from which follows how much it may unpack to. */
export function newContext(options: ExtractOptions, size: number): Context {
  const limit = Math.max(LIMITS.expansionFloor, size * LIMITS.expansion);
  let total = 0;
  return {
    ...options,
    unpacked(bytes) {
      options.heartbeat?.();
      total += bytes;
      if (total > limit) throw new UserError(`It unpacks to more than ${formatSize(limit)}, the limit for its size.`);
    },
  };
}

/** Passes a decompressor's output on, counting it. */
export async function* metered(stream: AsyncIterable<Buffer>, context: Context): AsyncIterable<Buffer> {
  for await (const chunk of stream) {
    context.unpacked(chunk.length);
    yield chunk;
  }
}

function cleanPath(path: string): string {
  const parts = path.split(/[\\/]/).filter((part) => part !== '' && part !== '.' && part !== '..');
  const clean = parts.join('/').replaceAll(MEMBER_SEPARATOR, '!_/');
  return clean.replace(/\p{Cc}/gu, ' ') || 'unnamed';
}

/** The admitted members, each with a path that is relative, unique and the same on every reading. */
export async function* listMembers(
  members: Member[] | AsyncIterable<Member>,
  { admit }: Context,
): AsyncIterable<Member> {
  const uses = new Map<string, number>();
  for await (const member of members) {
    if (uses.size >= LIMITS.members) {
      throw new UserError(`It holds more than ${LIMITS.members.toLocaleString('en')} files; the rest were not read.`);
    }
    const wanted = cleanPath(member.path);
    const extension = posix.extname(wanted);
    let path = wanted;
    while (uses.has(path)) {
      const count = (uses.get(wanted) as number) + 1;
      uses.set(wanted, count);
      path = `${wanted.slice(0, wanted.length - extension.length)} (${count})${extension}`;
    }
    uses.set(path, 1);
    if (member.unnamed || admit?.(wanted) !== false) yield { ...member, path };
  }
}
