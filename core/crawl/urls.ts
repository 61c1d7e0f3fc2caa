// One spelling for each page. These work on strings, because they run for every link of every page.
import { readableUrl } from '../api/locations.ts';
import type { Source } from '../api/status.ts';

const TRACKING_PARAMETER =
  /^(?:utm_\w+|(?:g|d|fb|ms|tw|tt|y)clid|msclkid|[gw]braid|mc_[ce]id|_ga|_gl|_hsenc|_hsmi|igshid|mkt_tok|[mp]k_(?:campaign|kwd))=/i;
/** `sid` and `s` often name an article, so those count only with a value that looks like a session's. */
const SESSION_PARAMETER =
  /^(?:(?:phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=|(?:s|sid|sess(?:ion)?_?(?:id)?)=(?=.*[a-z])(?=.*\d)[\da-z]{16,}$)/i;
const SESSION_IN_PATH = /;jsessionid=[^/?]*|\/\(S\(\w+\)\)(?=\/)/gi;
const UNRESERVED = /[\w.~-]/;
const NEEDS_TIDYING = /[?#%;(@]/;

/** Decodes what needs no escape and writes the other escapes in capitals, as RFC 3986 normalises them. */
export function normalizeEscapes(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (written, hex: string) => {
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return UNRESERVED.test(character) ? character : written.toUpperCase();
  });
}

/** Normalises a URL that the URL parser has written. */
export function tidyUrl(href: string): string {
  if (!NEEDS_TIDYING.test(href)) return href;
  const { origin, pathname, search } = new URL(href);
  const parameters = normalizeEscapes(search.slice(1))
    .split('&')
    .filter((parameter) => parameter && !TRACKING_PARAMETER.test(parameter) && !SESSION_PARAMETER.test(parameter));
  const path = normalizeEscapes(pathname).replace(SESSION_IN_PATH, '');
  return origin + path + (parameters.length > 0 ? `?${parameters.join('&')}` : '');
}

/** The absolute URL without its fragment; undefined for junk and for anything but http and https. */
export function absoluteUrl(href: string, base?: string): string | undefined {
  const url = URL.parse(href, base);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return undefined;
  return url.origin + url.pathname + url.search;
}

export function normalizeUrl(href: string, base?: string): string | undefined {
  const url = absoluteUrl(href, base);
  return url && tidyUrl(url);
}

/** Whether a target is written like a web address, with or without its scheme, and not like a path. */
export function isWebAddress(target: string): boolean {
  if (/^https?:\/\//i.test(target)) return true;
  return /^(?:localhost|\[[\da-f:]+\]|[\p{L}\d-]+(?:\.[\p{L}\d-]+)+|[\p{L}\d-]+(?=:\d))(?::\d+)?(?:[/?#]|$)/iu.test(
    target,
  );
}

/** An address as a person types it. Without a scheme it is taken to be https. */
export function typedUrl(address: string): string | undefined {
  return normalizeUrl(address) ?? (isWebAddress(address) ? normalizeUrl(`https://${address}`) : undefined);
}

/** A list of bookmarks has a file for its location, and so only the seeds in its options. */
export function seedsOf({ location, options }: Source): string[] {
  const urls = [normalizeUrl(location), ...(options.seeds ?? []).map(typedUrl)];
  return [...new Set(urls.flatMap((url) => url ?? []))];
}

function pathStart(url: string): number {
  return url.indexOf('/', 'https://'.length);
}

export function originOf(url: string): string {
  return url.slice(0, pathStart(url));
}

/** With its port. */
export function hostOf(url: string): string {
  return url.slice(url.indexOf('//') + 2, pathStart(url));
}

export function hostnameOf(url: string): string {
  return hostOf(url).replace(/:\d+$/, '');
}

export function withoutScheme(url: string): string {
  return url.slice(url.indexOf('//') + 2);
}

export function withoutQuery(url: string): string {
  const mark = url.indexOf('?');
  return mark < 0 ? url : url.slice(0, mark);
}

/** The path and the query. */
export function pathOf(url: string): string {
  return url.slice(pathStart(url));
}

export function folderOf(url: string): string {
  const bare = withoutQuery(url);
  return bare.slice(0, bare.lastIndexOf('/') + 1);
}

/** The last part of the path, which is empty for a folder. */
export function fileNameOf(url: string): string {
  return readableUrl(withoutQuery(url).slice(folderOf(url).length));
}
