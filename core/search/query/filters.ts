import { homedir } from 'node:os';
import { DOCUMENT_TYPES, type DocumentType } from '../../api/documents.ts';
import type { FilterName } from '../../api/filters.ts';
import { SORT_KEYS } from '../../api/search.ts';
import { FIELDS } from '../../index/fields.ts';
import { fold } from '../../text/fold.ts';
import { type Range, readDateRange, readPeriod, readSizeRange } from './ranges.ts';
import type { Filter, Node, Sort } from './tree.ts';
import { analyze, type Typed } from './words.ts';

export interface FilterContext {
  now: Date;
  sources: { id: number; location: string }[];
  /** What finds documents like the one at this location; undefined if there is none. */
  similarTo(location: string): Node | undefined;
}

/** A filter's value makes no sense. The message names it. */
export class FilterError extends Error {}

const TYPE_ALIASES: Record<string, DocumentType> = {
  doc: 'document',
  email: 'mail',
  message: 'mail',
  picture: 'image',
  photo: 'image',
  html: 'web',
  page: 'web',
  sheet: 'spreadsheet',
  slides: 'presentation',
  book: 'ebook',
  dir: 'folder',
  directory: 'folder',
  music: 'audio',
};

const DATE_HELP = 'Write a date as 2026, 2026-03 or 2026-03-14, or use today, yesterday, 7d, 2w, 6m or 1y.';

function refuse(name: FilterName, typed: Typed, help: string): never {
  throw new FilterError(`${name}:${typed.text} is not understood. ${help}`);
}

/** Paths compare without regard to case, accents or the kind of slash. */
export function foldPath(path: string): string {
  return fold(path).replaceAll('\\', '/');
}

function readTypes(typed: Typed): DocumentType[] {
  return listOf(typed).flatMap((word) => {
    const named = [word, word.replace(/s$/, '')]
      .map((name) => (Object.hasOwn(TYPE_ALIASES, name) ? TYPE_ALIASES[name] : name))
      .flatMap((name) => DOCUMENT_TYPES.filter((type) => type === name));
    const types = named.length === 0 && typed.prefix ? DOCUMENT_TYPES.filter((type) => type.startsWith(word)) : named;
    return types.length > 0 ? types : refuse('type', typed, `The types are ${DOCUMENT_TYPES.join(', ')}.`);
  });
}

function listOf(typed: Typed): string[] {
  const values = typed.text.toLowerCase().split(/[,;]/).filter(Boolean);
  return values.length > 0 ? values : [typed.text];
}

function readSources(typed: Typed, { sources }: FilterContext): number[] {
  const wanted = foldPath(typed.text);
  const exact = sources.filter((source) => source.location === typed.text);
  const found = exact.length > 0 ? exact : sources.filter((source) => foldPath(source.location).includes(wanted));
  return found.length > 0
    ? found.map((source) => source.id)
    : refuse('source', typed, 'No source has that in its location.');
}

function readDates(name: 'after' | 'before' | 'modified', typed: Typed, now: Date): Range {
  const text = typed.text.toLowerCase();
  if (name === 'modified')
    return readDateRange(text, now) ?? refuse(name, typed, `${DATE_HELP} A range is 2026-01..2026-06.`);
  const { min } = readPeriod(text, now) ?? refuse(name, typed, DATE_HELP);
  return name === 'after' ? { min, max: Infinity } : { min: -Infinity, max: min };
}

function readCondition(
  name: Exclude<FilterName, 'title' | 'author' | 'similar' | 'sort'>,
  typed: Typed,
  context: FilterContext,
): Filter {
  const { text } = typed;
  switch (name) {
    case 'type':
      return { on: 'type', types: readTypes(typed) };
    case 'ext':
      return { on: 'extension', extensions: listOf(typed).map((extension) => extension.replace(/^\*?\./, '')) };
    case 'size': {
      const help = 'Write a size as >1mb, <200kb or 1mb..5mb.';
      return { on: 'size', ...(readSizeRange(text.toLowerCase()) ?? refuse(name, typed, help)) };
    }
    case 'after':
    case 'before':
    case 'modified':
      return { on: 'modified', ...readDates(name, typed, context.now) };
    case 'source':
      return { on: 'source', sources: readSources(typed, context) };
    case 'path':
      return { on: name, text: foldPath(text.replace(/^~(?=[\\/]|$)/, () => homedir())) };
    case 'site':
      return { on: name, text: fold(text).replace(/^https?:\/\/|^\*?\./, '') };
    case 'name':
    case 'url':
      return { on: name, text: foldPath(text) };
  }
}

export function readFilter(name: Exclude<FilterName, 'sort'>, typed: Typed, context: FilterContext): Node | undefined {
  if (name === 'title') return analyze({ ...typed, field: FIELDS.title });
  if (name === 'author') return analyze({ ...typed, field: FIELDS.author });
  if (name === 'similar')
    return context.similarTo(typed.text) ?? refuse(name, typed, 'That location is not in the index.');
  return { kind: 'filter', filter: readCondition(name, typed, context) };
}

const SORT_ALIASES: Record<string, string> = {
  newest: 'date',
  oldest: 'date-asc',
  modified: 'date',
  largest: 'size',
  smallest: 'size-asc',
  title: 'name',
};

export function readSort(typed: Typed): Sort {
  const text = typed.text.toLowerCase();
  const [, sign, name, direction] =
    /^(-?)([a-z]*)(?:[-_:,]([a-z]*))?$/.exec(Object.hasOwn(SORT_ALIASES, text) ? SORT_ALIASES[text] : text) ?? [];
  const fits = (word: string, written: string): boolean =>
    word === written || (typed.prefix && word.startsWith(written));
  const key = name ? SORT_KEYS.find((known) => fits(known, name)) : undefined;
  const way = direction ? ['asc', 'desc'].find((known) => fits(known, direction)) : 'usual';
  if (!key || !way)
    return refuse('sort', typed, `Sort by ${SORT_KEYS.join(', ')}, with -asc or -desc to choose the direction.`);
  return { key, descending: way === 'usual' ? sign === '-' || key !== 'name' : way === 'desc' };
}
