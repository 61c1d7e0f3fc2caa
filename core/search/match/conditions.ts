import { DOCUMENT_TYPES } from '../../api/documents.ts';
import { isWebLocation, readableUrl } from '../../api/locations.ts';
import type { Segment } from '../../index/segment/segment.ts';
import { foldPath } from '../query/filters.ts';
import type { Filter } from '../query/tree.ts';
import { labelView } from './label-views.ts';

export type Condition = (doc: number) => boolean;

/** Plain text is found anywhere. With `*` it is a pattern for the whole. */
function patternTest(pattern: string): (text: string) => boolean {
  if (!pattern.includes('*')) return (text) => text.includes(pattern);
  const [first, ...pieces] = pattern.split('*');
  const last = pieces.pop() as string;
  return (text) => {
    let at = text.startsWith(first) ? first.length : -1;
    for (const piece of pieces) {
      const found = at < 0 ? -1 : text.indexOf(piece, at);
      at = found < 0 ? -1 : found + piece.length;
    }
    return at >= 0 && text.length - last.length >= at && text.endsWith(last);
  };
}

/** `example.org` covers its subdomains and any port; `example.org/docs` only what starts with that path. */
function siteTest(site: string): (url: string) => boolean {
  const [written, ...folders] = site.split('/');
  const host =
    URL.canParse(`http://${written}`) && !written.includes(':') ? new URL(`http://${written}`).host : written;
  const path = `/${folders.join('/')}`;
  return (url) => {
    if (!isWebLocation(url)) return false;
    const start = url.indexOf('//') + 2;
    const slash = url.indexOf('/', start);
    const withPort = url.slice(start, slash < 0 ? undefined : slash);
    const own = /:\d+$/.test(host) ? withPort : withPort.replace(/:\d+$/, '');
    return (own === host || own.endsWith(`.${host}`)) && (path === '/' || (slash > 0 && url.startsWith(path, slash)));
  };
}

function labelCondition(filter: Extract<Filter, { text: string }>, segment: Segment, count: number): Condition {
  const read = labelView(segment, filter.on === 'name' ? 'name' : 'location', count);
  if (filter.on === 'site') {
    const test = siteTest(filter.text);
    return (doc) => test(read(doc));
  }
  const anywhere = filter.on !== 'name' && filter.text.includes('*') ? `*${filter.text}*` : filter.text;
  const test = patternTest(filter.on === 'url' ? foldPath(readableUrl(anywhere)) : anywhere);
  return filter.on === 'url' ? (doc) => isWebLocation(read(doc)) && test(read(doc)) : (doc) => test(read(doc));
}

function extensionCondition(extensions: string[], segment: Segment, count: number): Condition {
  const column = segment.column('extension');
  const wanted = segment.extensions.map((extension) => extensions.includes(extension));
  const compound = extensions.filter((extension) => extension.includes('.'));
  if (compound.length === 0) return (doc) => wanted[column.get(doc)];
  const name = labelView(segment, 'name', count);
  return (doc) => wanted[column.get(doc)] || compound.some((extension) => name(doc).endsWith(`.${extension}`));
}

/** A filter's test for one segment, of which about `count` documents will be asked. */
export function conditionOf(filter: Filter, segment: Segment, count: number): Condition {
  switch (filter.on) {
    case 'type': {
      const column = segment.column('type');
      const wanted = DOCUMENT_TYPES.map((type) => filter.types.includes(type));
      return (doc) => wanted[column.get(doc)];
    }
    case 'extension':
      return extensionCondition(filter.extensions, segment, count);
    case 'size': {
      const column = segment.column('size');
      return (doc) => column.get(doc) >= filter.min && column.get(doc) < filter.max;
    }
    case 'modified': {
      const column = segment.column('modified');
      const [min, max] = [filter.min / 1000, filter.max / 1000];
      // A document with no date is neither before nor after anything.
      return (doc) => column.get(doc) !== 0 && column.get(doc) >= min && column.get(doc) < max;
    }
    case 'source': {
      const column = segment.column('source');
      return (doc) => filter.sources.includes(column.get(doc));
    }
    case 'location': {
      const docs = segment.locate(filter.location);
      return (doc) => docs.includes(doc);
    }
    default:
      return labelCondition(filter, segment, count);
  }
}
