import { detached } from '../../api/strings.ts';
import type { Link } from '../types.ts';

/** A link as the page wrote it. */
export interface Anchor {
  href: string;
  text: string;
  nofollow?: boolean;
  frame?: boolean;
}

/** Anchor text is a name for the target; a link around a whole article is not. */
const MAX_TEXT_LENGTH = 200;

/** The absolute URL without its fragment, or undefined for anything but http and https. */
export function resolveUrl(href: string | undefined, base: string): string | undefined {
  const url = href === undefined ? undefined : URL.parse(withoutFragment(href), base)?.href;
  return url && /^https?:/.test(url) ? url : undefined;
}

function withoutFragment(href: string): string {
  const hash = href.indexOf('#');
  return hash < 0 ? href : href.slice(0, hash);
}

/** Parsing a URL is the costly part of a link, and the pages of one folder repeat their hrefs many times over. */
let resolved: { folder?: string; urls: Map<string, string | undefined> } = { urls: new Map() };
const MAX_REMEMBERED = 10_000;

/** Gathers a page's links, each target once. Use one at a time. */
export class LinkList {
  readonly #base: string;
  readonly #byUrl = new Map<string, Link>();

  constructor(base: string) {
    this.#base = base;
    const folder = resolveUrl('.', base);
    if (folder !== resolved.folder || resolved.urls.size > MAX_REMEMBERED) resolved = { folder, urls: new Map() };
  }

  add({ href, text, nofollow, frame }: Anchor): void {
    const url = this.#resolve(withoutFragment(href));
    if (!url) return;
    let link = this.#byUrl.get(url);
    if (!link) {
      link = nofollow ? { url, text: '', nofollow } : { url, text: '' };
      this.#byUrl.set(url, link);
    }
    if (link.nofollow && !nofollow) link.nofollow = false;
    if (frame) link.frame = true;
    const field = /#./.test(href) ? 'partText' : 'text';
    const known = link[field] ?? '';
    if (known.length + text.length < MAX_TEXT_LENGTH && !known.includes(text))
      link[field] = known ? `${known}\n${text}` : text;
  }

  #resolve(href: string): string | undefined {
    // Without a path, an href leads to the page itself, and so means something else on the next one.
    if (/^\s*(?:https?:)?(?:\?|\s*$)/i.test(href)) return resolveUrl(href, this.#base);
    if (!resolved.urls.has(href)) resolved.urls.set(detached(href), resolveUrl(href, this.#base));
    return resolved.urls.get(href);
  }

  all(): Link[] {
    return [...this.#byUrl.values()];
  }
}
