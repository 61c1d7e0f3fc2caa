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

/** Gathers a page's links, each target once. */
export class LinkList {
  readonly #base: string;
  readonly #byUrl = new Map<string, Link>();
  /** Pages repeat their hrefs many times over, and parsing a URL is the costly part. */
  readonly #urls = new Map<string, string | undefined>();

  constructor(base: string) {
    this.#base = base;
  }

  add({ href, text, nofollow, frame }: Anchor): void {
    const target = withoutFragment(href);
    if (!this.#urls.has(target)) this.#urls.set(target, resolveUrl(target, this.#base));
    const url = this.#urls.get(target);
    if (!url) return;
    let link = this.#byUrl.get(url);
    if (!link) {
      link = nofollow ? { url, text: '', nofollow } : { url, text: '' };
      this.#byUrl.set(url, link);
    }
    if (link.nofollow && !nofollow) link.nofollow = false;
    if (frame) link.frame = true;
    if (link.text.length + text.length < MAX_TEXT_LENGTH && !link.text.includes(text)) {
      link.text += link.text ? `\n${text}` : text;
    }
  }

  all(): Link[] {
    return [...this.#byUrl.values()];
  }
}
