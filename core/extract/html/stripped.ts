// How `dowser batch` reads a page: as what is left when its tags are deleted.
import { characterEntitiesHtml4 as named } from 'character-entities-html4';
import { decodeHTMLAttribute, decodeHTMLStrict } from 'entities/decode';
import { plainLines } from '../tidy.ts';
import { LinkList } from './links.ts';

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

export function stripPage(html: string, url: string): { text: string; links: string[] } {
  const body = UNREAD_ELEMENTS.reduce(withoutElement, html.replace(COMMENT, ''));
  const links = new LinkList(url);
  for (const [, double, single, bare] of body.matchAll(LINK)) {
    links.add({ href: decodeHTMLAttribute(double ?? single ?? bare), text: '' });
  }
  const text = body.replace(TAG, '').replace(ENTITY, (entity, name: string) => {
    const decoded = name.startsWith('#') || Object.hasOwn(named, name) ? decodeHTMLStrict(entity) : entity;
    return decoded === entity ? '' : decoded;
  });
  return { text: plainLines(text), links: links.all().map((link) => link.url) };
}
