import type { PageFacts } from '../types.ts';
import { LinkList, resolveUrl } from './links.ts';
import type { Attributes, Scanner } from './scanner.ts';

/** A page with less text than these says nothing beyond "loading", or beyond its form's labels. */
const SHELL_TEXT_LENGTH = 120;
const SIGN_IN_TEXT_LENGTH = 1000;
const SIGN_IN_WORDS =
  /\b(?:(?:sign|log)[ -]?(?:in|on)|authenticat|anmeld|connexion|iniciar sesi|accedi)|登录|ログイン|вход/i;
const PLACEHOLDER_WORDS = /\b(?:loading|please wait|javascript)\b/i;

function tagsNamed(page: Scanner, name: string): Attributes[] {
  return page.tags.filter((tag) => tag.name === name).map((tag) => tag.attributes);
}

/** The contents of the `meta` elements with any of these names, the first name's first. */
export function metaContents(page: Scanner, ...names: string[]): string[] {
  const metas = tagsNamed(page, 'meta');
  const nameOf = (meta: Attributes): string | undefined =>
    (meta.get('name') ?? meta.get('property') ?? meta.get('http-equiv'))?.toLowerCase();
  return names.flatMap((name) =>
    metas.filter((meta) => nameOf(meta) === name).map((meta) => meta.get('content') ?? ''),
  );
}

function refreshOf(page: Scanner, url: string, base: string): PageFacts['refresh'] {
  const content = metaContents(page, 'refresh')[0]?.trim();
  const [, seconds, target] = content?.match(/^([\d.]+)[\s;,]+(?:url\s*=\s*)?(.+)/is) ?? [];
  const next = resolveUrl(target?.replace(/^(["'])(.*?)(?:\1.*)?$/s, '$2'), base);
  return next && next !== url ? { url: next, seconds: Number.parseFloat(seconds) || 0 } : undefined;
}

function isScriptShell(page: Scanner, text: string): boolean {
  const runs = (script: Attributes): boolean => /^$|script|module/i.test(script.get('type') ?? '');
  if (text.length > SHELL_TEXT_LENGTH || !tagsNamed(page, 'script').some(runs)) return false;
  if (page.anchors.some((anchor) => anchor.frame)) return false;
  return text === '' || PLACEHOLDER_WORDS.test(`${text} ${page.noscript}`);
}

function isSignIn(page: Scanner, text: string): boolean {
  const passwords = tagsNamed(page, 'input').filter((input) => input.get('type')?.toLowerCase() === 'password');
  if (passwords.length !== 1 || text.length > SIGN_IN_TEXT_LENGTH) return false;
  // Many sites put a small sign-in box on every page, so a page with something to say must also call itself one.
  const name = `${page.title ?? ''} ${text.slice(0, text.indexOf('\n'))}`;
  return text.length <= SHELL_TEXT_LENGTH || SIGN_IN_WORDS.test(name);
}

export function pageFacts(page: Scanner, text: string, url: string): PageFacts {
  const baseHref = tagsNamed(page, 'base').find((tag) => tag.has('href'));
  const base = resolveUrl(baseHref?.get('href'), url) ?? url;
  const links = new LinkList(base);
  for (const anchor of page.anchors) if (!anchor.href.startsWith('#')) links.add(anchor);
  const related = (relation: string, type = /^/): string[] =>
    tagsNamed(page, 'link')
      .filter((link) => link.get('rel')?.toLowerCase().split(/\s+/).includes(relation))
      .filter((link) => type.test(link.get('type') ?? ''))
      .flatMap((link) => resolveUrl(link.get('href'), base) ?? []);
  const robots = metaContents(page, 'robots', 'dowser').join().toLowerCase().split(',');
  const forbids = (word: string): boolean => robots.some((rule) => rule.trim() === 'none' || rule.includes(word));
  const refresh = refreshOf(page, url, base);
  return {
    links: links.all(),
    canonical: related('canonical')[0],
    noindex: forbids('noindex'),
    nofollow: forbids('nofollow'),
    refresh,
    feeds: related('alternate', /(rss|atom)\+xml/i),
    scriptShell: !refresh && isScriptShell(page, text),
    signIn: isSignIn(page, text),
  };
}
