import { lstat, realpath } from 'node:fs/promises';
import { basename } from 'node:path';
import { notIndexed, UserError } from '../../api/errors.ts';
import { describeProblem } from '../../extract/problems.ts';
import { isPlaceholder } from '../../folders/placeholders.ts';
import { readStamp } from '../files/stamps.ts';
import { containerOf } from '../files/why.ts';
import type { Opened } from './view.ts';

export interface OriginalFile {
  location: string;
  name: string;
  path: string;
  member?: string;
}

/** The path comes from the index's own items and never from a document, since a record may give any path as its url. */
export function findOriginal({ reader, searcher, sources }: Opened, location: string, only?: number[]): OriginalFile {
  const document = searcher.describe(location, { only });
  if (!document) notIndexed(location);
  const held = containerOf(reader, location);
  const isLocal = sources.some(({ id, kind }) => id === document.source && kind !== 'site');
  const isFile = isLocal && held && ['file', 'picture', 'placeholder'].includes(readStamp(held.item).reading);
  if (!isFile || held.item.source !== document.source)
    throw new UserError(`${location} is not a file on this computer.`);
  return { location, name: basename(location), path: held.item.location, member: held.member };
}

export async function readOriginalFile({ name, path, member }: OriginalFile): Promise<Uint8Array> {
  const { readOriginal } = await import('../../extract/original.ts');
  try {
    if ((await realpath(path)) !== path) throw new UserError('It has been replaced by a link.');
    if (isPlaceholder(path, await lstat(path))) throw new UserError('Its contents are kept only in the cloud.');
  } catch (error) {
    throw new UserError(`Cannot read ${name}. ${describeProblem(error)}`);
  }
  return readOriginal(path, member);
}
