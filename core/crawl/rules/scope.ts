// Which URLs the user asked for.
import { createRequire } from 'node:module';
import { readableUrl } from '../../api/locations.ts';
import type { SourceOptions } from '../../api/requests.ts';
import { hostnameOf, hostOf, pathOf, withoutQuery, withoutScheme } from '../urls.ts';
import { SKIPPED } from './reasons.ts';
import { matchesPieces } from './wildcards.ts';

// The list of public suffixes is large, and only one scope needs it.
const require = createRequire(import.meta.url);
const tldts = (): typeof import('tldts') => require('tldts');

function domainOf(url: string): string {
  const hostname = hostnameOf(url);
  // Private domains such as github.io hold many owners' sites, which are not one domain.
  return tldts().getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
}

/** A pattern matches whole parts of an address, and everything below them. A leading slash ties it to the root. */
function compile(written: string): (url: string) => boolean {
  const pattern = readableUrl(written.trim())
    .replace(/^https?:\/\//i, '')
    .replace(/\*+/g, '*')
    .replace(/^\*\/|(?<=.)\/$/g, '');
  const rooted = pattern.startsWith('/');
  const start = rooted || pattern.startsWith('?') ? `${rooted ? '' : '*'}${pattern}` : `*/${pattern}`;
  const forms = ['', '/*', '?*', '&*'].map((end) => `${start}${end}`.split('*'));
  return (url) => {
    const text = readableUrl(rooted ? pathOf(url) : `/${withoutScheme(url)}`);
    return forms.some((pieces) => matchesPieces(pieces, text));
  };
}

export class Scope {
  readonly #kind: NonNullable<SourceOptions['scope']>;
  readonly #exclude: ((url: string) => boolean)[];
  readonly #include: ((url: string) => boolean)[];
  /** For each site, which is a host or a domain, the folder that each of its seeds has led to. */
  readonly #folders = new Map<string, Map<string, string>>();
  readonly #siteOfSeed = new Map<string, string>();

  constructor(options: SourceOptions) {
    this.#kind = options.scope ?? 'folder';
    this.#exclude = (options.exclude ?? []).map(compile);
    this.#include = (options.include ?? []).map(compile);
  }

  /** Sets the folder that a seed stands for, in place of the one that it stood for before it redirected. */
  setFolder(seed: string, folder: string): void {
    const site = this.#siteOf(folder);
    this.#folders.get(this.#siteOfSeed.get(seed) ?? site)?.delete(seed);
    this.#siteOfSeed.set(seed, site);
    this.#folders.set(site, (this.#folders.get(site) ?? new Map<string, string>()).set(seed, pathOf(folder)));
  }

  /** Whether a URL is on the site that the user added, however far the scope reaches beyond it. */
  isOwnSite(url: string): boolean {
    return (this.#folders.get(this.#siteOf(url))?.size ?? 0) > 0;
  }

  /** Why the URL is left out, if it is. */
  refusal(url: string): string | undefined {
    if (!this.#contains(url)) return SKIPPED.scope;
    if (this.#exclude.some((matches) => matches(url))) return SKIPPED.excluded;
    if (this.#include.length > 0 && !this.#include.some((matches) => matches(url))) return SKIPPED.notIncluded;
    return undefined;
  }

  #siteOf(url: string): string {
    return this.#kind === 'domain' ? domainOf(url) : hostOf(url);
  }

  #contains(url: string): boolean {
    if (this.#kind !== 'folder') return this.#kind === 'any' || this.isOwnSite(url);
    // With a slash added, `/docs` counts as inside `/docs/`.
    const path = `${withoutQuery(pathOf(url))}/`;
    for (const folder of this.#folders.get(hostOf(url))?.values() ?? []) if (path.startsWith(folder)) return true;
    return false;
  }
}
