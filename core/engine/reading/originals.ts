import { lstat, realpath } from 'node:fs/promises';
import { basename } from 'node:path';
import { UserError } from '../../api/errors.ts';
import { readOriginal } from '../../extract/original.ts';
import { describeProblem } from '../../extract/problems.ts';
import { isPlaceholder } from '../../folders/placeholders.ts';
import { readStamp } from '../files/stamps.ts';
import { containerOf } from '../files/why.ts';
import { notIndexed } from './messages.ts';
import type { Opened } from './view.ts';

/** The bytes of an indexed file or member. The path comes from the index's own items, never from a document. */
export async function originalOf(
  { reader, searcher, sources }: Opened,
  location: string,
  only?: number[],
): Promise<{ name: string; bytes: Uint8Array }> {
  const document = searcher.describe(location, { only });
  if (!document) throw notIndexed(location);
  const held = containerOf(reader, location);
  const isLocal = sources.some(({ id, kind }) => id === document.source && kind !== 'site');
  // A record may give any path as its url.
  if (
    !held ||
    !isLocal ||
    held.item.source !== document.source ||
    !/^(?:file|picture)$/.test(readStamp(held.item).reading)
  ) {
    throw new UserError(`${location} is not a file on this computer.`);
  }
  const path = held.item.location;
  try {
    if ((await realpath(path)) !== path) throw new UserError('It has been replaced by a link.');
    if (isPlaceholder(path, await lstat(path))) throw new UserError('Its contents are kept only in the cloud.');
    return { name: basename(location), bytes: await readOriginal(path, held.member) };
  } catch (error) {
    throw new UserError(`${location} cannot be read. ${describeProblem(error)}`);
  }
}
