import { existsSync } from 'node:fs';
import { UserError } from '../core/api/errors.ts';
import { typeOf } from '../core/extract/formats.ts';
import { absolutePath, isUrl } from './locations.ts';

/** What `dowser add` was given, as an absolute path or a web address. */
export async function targetOf(typed: string): Promise<string> {
  if (isUrl(typed)) return typed;
  if (typed !== '' && existsSync(absolutePath(typed))) return absolutePath(typed);
  if (await isPlainlyAddress(typed)) return typed;
  throw new UserError(`There is no file or folder "${typed}". For a site, begin with https://.`);
}

/** A mistyped path must not be looked up as a host, although `notes.md` and `main.py` could each be one. */
async function isPlainlyAddress(typed: string): Promise<boolean> {
  if (/^[./\\~]/.test(typed)) return false;
  const { isIcann, isIp, hostname, publicSuffix } = (await import('tldts')).parse(typed);
  if (isIp || hostname === 'localhost' || /^[\w.-]+:\d+(\/|$)/.test(typed)) return true;
  const fileLike = !/^www\.|\//.test(typed) && publicSuffix !== 'org' && typeOf(typed) !== 'other';
  return Boolean(isIcann && hostname?.includes('.')) && !fileLike;
}
