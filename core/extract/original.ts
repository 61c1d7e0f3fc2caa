import { basename, posix } from 'node:path';
import { MEMBER_SEPARATOR } from '../api/documents.ts';
import { UserError } from '../api/errors.ts';
import { listMembers, newContext } from './containers.ts';
import { describeProblem } from './problems.ts';
import { read } from './read.ts';
import { fileSource, type Source } from './source.ts';
import type { Context } from './types.ts';

/** The bytes of a file, or of the `member` that `extract` found in it. Throws a UserError. */
export async function readOriginal(path: string, member?: string): Promise<Uint8Array> {
  try {
    const source = fileSource(basename(path), path);
    return await descend(source, member?.split(MEMBER_SEPARATOR) ?? [], newContext({}, source.size));
  } catch (error) {
    throw new UserError(`Cannot open ${member ? `${member} in ` : ''}${path}. ${describeProblem(error)}`);
  }
}

async function descend(source: Source, [path, ...rest]: string[], context: Context): Promise<Uint8Array> {
  if (path === undefined) return source.bytes();
  const { members = [] } = await read(source, context);
  for await (const member of listMembers(members, context)) {
    if (member.path === path) return await descend(await member.open(posix.basename(path)), rest, context);
  }
  throw new UserError('It is no longer there.');
}
