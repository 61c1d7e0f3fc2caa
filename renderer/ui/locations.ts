// Paths and URLs, shortened for people.
import { MEMBER_SEPARATOR, type Place } from '../../core/api/documents.ts';
import { capitalised } from './format.ts';

export function isUrl(location: string): boolean {
  return /^https?:\/\//i.test(location);
}

/** A URL without its scheme, and with its letters unescaped. A path stays as it is. */
export function readable(location: string): string {
  if (!isUrl(location)) return location;
  const bare = location.replace(/^https?:\/\//i, '').replace(/\/$/, '');
  try {
    return decodeURI(bare);
  } catch {
    return bare;
  }
}

function steps(location: string): string[] {
  const separator = location.startsWith('/') || isUrl(location) ? '/' : /[\\/]/;
  return readable(location).replaceAll(MEMBER_SEPARATOR, '/').split(separator).filter(Boolean);
}

/** What a source or file is called: the last name in a path, or a site's address. */
export function nameOf(location: string): string {
  return isUrl(location) ? readable(location) : (steps(location).at(-1) ?? location);
}

/** The names that lead to a document, starting with its source's own where it lies inside that. */
export function trailOf(location: string, root?: string): string[] {
  const inside = root !== undefined && !isUrl(location) && location.startsWith(root);
  return steps(location).slice(inside ? Math.max(0, steps(root).length - 1) : 0);
}

export function formatPlace({ unit, number, name }: Place): string {
  return name ?? `${capitalised(unit)} ${number}`;
}
