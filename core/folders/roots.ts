import { constants } from 'node:fs';
import { access, opendir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { identityOf, isMissing } from './walk.ts';

export function describeAccessError(code: string | undefined): string {
  if (isMissing(code)) return 'It cannot be found.';
  if (code === 'EACCES' || code === 'EPERM') return 'Permission to read it was denied.';
  if (code === 'EILSEQ') return 'Its name is not valid UTF-8. Rename it to have it read.';
  if (code === 'ENAMETOOLONG') return 'Its path is longer than the system allows.';
  return `The system could not read it (${code}).`;
}

/** Either why a root is away, or the identity to remember for the next look. */
export type Presence = { away: string; identity?: undefined } | { away?: undefined; identity: string };

async function isEmpty(folder: string): Promise<boolean> {
  const listing = await opendir(folder);
  try {
    return (await listing.read()) === null;
  } finally {
    await listing.close();
  }
}

/** An empty folder is away only if it is not the directory that it was: then a drive was mounted there. */
export async function folderPresence(root: string, known?: string): Promise<Presence> {
  try {
    await access(root, constants.R_OK | constants.X_OK);
    const identity = identityOf(await stat(root));
    const unmounted = (await isEmpty(root)) && known !== undefined && known !== identity;
    return unmounted
      ? { away: 'It is empty and not the folder that it was, as when a drive is unplugged.' }
      : { identity };
  } catch (error) {
    return { away: describeAccessError((error as NodeJS.ErrnoException).code) };
  }
}

/** A single file was deleted, and is not away, if the folder that held it is still the same directory. */
export async function filePresence(path: string, known?: string): Promise<Presence> {
  const codeOf = (error: NodeJS.ErrnoException): string | undefined => error.code;
  const failure = await access(path, constants.R_OK).then(() => undefined, codeOf);
  const identity = await stat(dirname(path)).then(identityOf, () => '');
  return !failure || (isMissing(failure) && identity === known) ? { identity } : { away: describeAccessError(failure) };
}
