// Paths and URLs, shortened for people.
import { MEMBER_SEPARATOR, type Place } from '../../core/api/documents.ts';
import { isWebLocation, readableUrl } from '../../core/api/locations.ts';
import { capitalised } from './format.ts';

/** A URL without its scheme, and with its letters unescaped. A path stays as it is. */
export function readable(location: string): string {
  return isWebLocation(location) ? readableUrl(location.replace(/^https?:\/\/|\/$/g, '')) : location;
}

function steps(location: string): string[] {
  const separator = location.startsWith('/') || isWebLocation(location) ? '/' : /[\\/]/;
  return readable(location).replaceAll(MEMBER_SEPARATOR, '/').split(separator).filter(Boolean);
}

/** What a source or file is called: the last name in a path, or a site's address. */
export function nameOf(location: string): string {
  return isWebLocation(location) ? readable(location) : (steps(location).at(-1) ?? location);
}

/** The names that lead to a document, starting with its source's own where it lies inside that. */
export function trailOf(location: string, root?: string): string[] {
  const inside = root !== undefined && !isWebLocation(location) && location.startsWith(root);
  return steps(location).slice(inside ? Math.max(0, steps(root).length - 1) : 0);
}

export function formatPlace({ unit, number, name }: Place): string {
  return name ?? `${capitalised(unit)} ${number}`;
}
