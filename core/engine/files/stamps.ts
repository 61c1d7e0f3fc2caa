// A file item's stamp is `size:modified:changed:identity:reading:rules`.
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { Source } from '../../api/status.ts';
import { isOcrPicture } from '../../extract/formats.ts';
import type { Entry } from '../../folders/walk.ts';
import type { Item } from '../../index/types.ts';

/** How an entry is read. When that changes, it is read again. */
export type Reading = Entry['kind'] | 'records' | 'picture' | 'unreadable';

export interface Stamp extends Pick<Entry, 'size' | 'modified' | 'changed' | 'identity'> {
  reading: Reading;
  /** For a container, a digest of the globs that its members went through; otherwise empty. */
  rules: string;
}

export function readingOf(entry: Entry, { kind, options }: Source): Reading {
  if (entry.error && entry.kind === 'folder') return 'unreadable';
  if (entry.kind !== 'file') return entry.kind;
  if (kind === 'records') return 'records';
  return options.ocrPictures && isOcrPicture(basename(entry.path)) ? 'picture' : 'file';
}

function rulesDigest({ location, options: { exclude = [], include = [] } }: Source, path: string): string {
  // A glob with a slash in it can tell where the container lies.
  const place = [...exclude, ...include].some((glob) => /\/./.test(glob)) ? path.slice(location.length) : '';
  return createHash('sha256')
    .update(JSON.stringify([exclude, include, place]))
    .digest('hex')
    .slice(0, 12);
}

export function writeStamp(entry: Entry, source: Source, gated = false): string {
  const { size, modified, changed, identity, path } = entry;
  return `${size}:${modified}:${changed}:${identity}:${readingOf(entry, source)}:${gated ? rulesDigest(source, path) : ''}`;
}

export function readStamp(item: Item): Stamp {
  const [size, modified, changed, identity, reading, rules] = item.stamp.split(':');
  return { size: +size, modified: +modified, changed: +changed, identity, reading: reading as Reading, rules };
}

/** Whether the stamped text is what reading the entry would give, if the entry is the same file. */
export function readsAlike(stamp: Stamp, entry: Entry, source: Source): boolean {
  const sameRules = !stamp.rules || stamp.rules === rulesDigest(source, entry.path);
  return stamp.size === entry.size && stamp.reading === readingOf(entry, source) && sameRules;
}

/** The identity is left out of this, since FAT and network shares number their files anew at each mount. */
export function isUnchanged(stamp: Stamp, entry: Entry, source: Source): boolean {
  if (stamp.modified !== entry.modified) return false;
  // Text that was read stays when the cloud takes back the local copy.
  if (entry.kind === 'placeholder') return stamp.size === entry.size;
  return stamp.changed === entry.changed && readsAlike(stamp, entry, source);
}
