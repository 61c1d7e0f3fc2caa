import { LinkList } from '../html/links.ts';
import { LIMITS } from '../limits.ts';
import type { Source } from '../source.ts';
import { plainLines } from '../tidy.ts';
import type { Reading } from '../types.ts';

const COMMENT = /<!--.*?(?:-->|$)/gs;
const UNREAD_ELEMENTS = ['head', 'style', 'script', 'noscript', 'svg'];
const LINK = /<a\s(?:[^<>]*?\s)?href\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+))/gi;
const TAG = /<[^<>]*>/g;
const ENTITY = /&(#?\w+);/g;

function withoutElement(html: string, name: string): string {
  const tags = new RegExp(`<(/?)${name}(?:\\s[^<>]*)?>`, 'gi');
  let kept = '';
  let from = 0;
  let opened: number | undefined;
  for (const tag of html.matchAll(tags)) {
    if (!tag[1]) opened ??= tag.index;
    else if (opened !== undefined) {
      kept += html.slice(from, opened);
      from = tag.index + tag[0].length;
      opened = undefined;
    }
  }
  return kept + html.slice(from);
}

/** How `dowser batch` reads: files are UTF-8 text, and a page is what is left when its tags are deleted. */
export async function readPlainly(source: Source): Promise<Reading> {
  const content = plainLines((await source.bytes(LIMITS.textBytes)).toString());
  if (source.url === undefined) return { type: 'text', text: content, unit: 'line' };

  const { characterEntitiesHtml4: named } = await import('character-entities-html4');
  const { decodeHTMLAttribute, decodeHTMLStrict } = await import('entities/decode');
  const body = UNREAD_ELEMENTS.reduce(withoutElement, content.replace(COMMENT, ''));
  const links = new LinkList(source.url);
  for (const [, double, single, bare] of body.matchAll(LINK)) {
    links.add({ href: decodeHTMLAttribute(double ?? single ?? bare), text: '' });
  }
  const text = body.replace(TAG, '').replace(ENTITY, (entity, name: string) => {
    const decoded = name.startsWith('#') || Object.hasOwn(named, name) ? decodeHTMLStrict(entity) : entity;
    return decoded === entity ? '' : decoded;
  });
  const page = { links: links.all(), noindex: false, nofollow: false, feeds: [], scriptShell: false, signIn: false };
  return { type: 'web', text: plainLines(text), page };
}
