// A search with no index: it looks at every word of every document. It is the measure of the index, in tests
// and in the benchmark, so it shares only the analyzer and the parser with it.
import { FIELDS } from '../index/fields.ts';
import type { IndexDocument } from '../index/types.ts';
import { standardAnalyzer } from '../text/analyzer.ts';
import { formOf, indexedPartsOf } from '../text/fold.ts';
import { languageOf } from '../text/languages.ts';
import { hasStem, stemsOf } from '../text/stems.ts';
import { foldPath } from './query/filters.ts';
import { parseQuery } from './query/parser.ts';
import { anyWord } from './query/rewrite.ts';
import { allOf, type Filter, type Node, type Term, type Words } from './query/tree.ts';

/** One way to find a word: as itself, or as one of its parts. */
interface Spelling {
  form: string;
  stems: string[];
}

interface Scanned {
  document: IndexDocument;
  language: number;
  /** Each text's field, and for each of its words the spellings. */
  texts: { field: number; words: Spelling[][] }[];
}

function textsOf({
  text,
  title,
  name,
  headings = [],
  anchors = [],
  author,
}: IndexDocument): [field: number, text: string][] {
  return [
    [FIELDS.body, typeof text === 'string' ? text : Buffer.from(text).toString()],
    [FIELDS.title, title || name],
    [FIELDS.name, title ? name : ''],
    ...headings.map((heading): [number, string] => [FIELDS.heading, heading]),
    ...anchors.map((anchor): [number, string] => [FIELDS.anchor, anchor]),
    [FIELDS.author, author ?? ''],
  ];
}

const stemsByTerm = new WeakMap<Term, string[][]>();

function stemsOfTerm(term: Term, language: number): string[] {
  if (!stemsByTerm.has(term)) stemsByTerm.set(term, []);
  const byLanguage = stemsByTerm.get(term) as string[][];
  byLanguage[language] ??= term.stemmed && hasStem(term.form) ? stemsOf(term.token, term.form, language) : [];
  return byLanguage[language];
}

function isTerm(term: Term, spellings: Spelling[] | undefined, language: number): boolean {
  const wanted = stemsOfTerm(term, language);
  return !!spellings?.some(
    ({ form, stems }) =>
      (term.prefix ? form.startsWith(term.form) : form === term.form) || stems.some((stem) => wanted.includes(stem)),
  );
}

function startsAt({ slots, order, slop }: Words, text: Spelling[][], start: number, language: number): boolean {
  const isAt = (slot: number, position: number): boolean => isTerm(slots[slot].term, text[position], language);
  if (order === 'exact') return slots.every(({ offset }, slot) => isAt(slot, start + offset));
  if (order === 'parts') {
    const follows = (slot: number, position: number): boolean =>
      isAt(slot, position) &&
      (slot === slots.length - 1 ||
        (slots[slot + 1].term.form !== slots[slot].term.form && follows(slot + 1, position)) ||
        follows(slot + 1, position + 1));
    return follows(0, start);
  }
  const window = text.slice(start, start + slots[slots.length - 1].offset + slop + 1);
  return slots.every(({ term }) => {
    const needed = slots.filter((other) => other.term.form === term.form).length;
    return window.filter((spellings) => isTerm(term, spellings, language)).length >= needed;
  });
}

function passes(filter: Filter, { location, name, type, size, modified }: IndexDocument): boolean {
  const url = /^https?:/.test(location) ? new URL(location) : undefined;
  switch (filter.on) {
    case 'type':
      return filter.types.includes(type);
    case 'extension':
      return (
        type !== 'folder' &&
        filter.extensions.some((extension) => name.slice(1).toLowerCase().endsWith(`.${extension}`))
      );
    case 'size':
      return size >= filter.min && size < filter.max;
    case 'modified':
      return modified !== 0 && modified >= filter.min && modified < filter.max;
    case 'name':
      return foldPath(name).includes(filter.text);
    case 'path':
      return foldPath(location).includes(filter.text);
    case 'url':
      return url !== undefined && foldPath(location).includes(filter.text);
    case 'site':
      return url !== undefined && `.${url.hostname}`.endsWith(`.${filter.text}`);
    default:
      throw new Error(`The scan search has no ${filter.on} filter.`);
  }
}

function holds(node: Node, scanned: Scanned): boolean {
  switch (node.kind) {
    case 'and':
      return node.children.every((child) => holds(child, scanned));
    case 'or':
      return node.children.some((child) => holds(child, scanned));
    case 'not':
      return !holds(node.child, scanned);
    case 'filter':
      return passes(node.filter, scanned.document);
    case 'words':
      return scanned.texts.some(
        ({ field, words }) =>
          (node.field ?? field) === field && words.some((_, start) => startsAt(node, words, start, scanned.language)),
      );
  }
}

export class ScanSearch {
  private readonly scanned: Scanned[] = [];

  constructor(documents: Iterable<IndexDocument>) {
    const known = new Map<string, Spelling[]>();
    const spellingsOf = (token: string, language: number): Spelling[] => {
      const key = `${language} ${token}`;
      const spell = (text: string): Spelling => ({
        form: formOf(text),
        stems: hasStem(formOf(text)) ? stemsOf(text, formOf(text), language) : [],
      });
      if (!known.has(key)) known.set(key, [token, ...indexedPartsOf(token)].map(spell));
      return known.get(key) as Spelling[];
    };
    for (const document of documents) {
      const texts = textsOf(document).map(([field, text]) => ({
        field,
        tokens: standardAnalyzer.tokens(text).map((token) => token.text),
      }));
      const language = languageOf(Buffer.from(document.text));
      this.scanned.push({
        document,
        language,
        texts: texts
          .filter(({ tokens }) => tokens.length > 0)
          .map(({ field, tokens }) => ({ field, words: tokens.map((token) => spellingsOf(token, language)) })),
      });
    }
  }

  /** The locations of the documents that match in full, in the order they were given. */
  search(query: string, { prefix = false, match = 'all', now = new Date() } = {}): string[] {
    const { clauses, sort } = parseQuery(query, prefix, { now, sources: [], similarTo: () => undefined });
    if (clauses.length === 0 && !sort) return [];
    const node = match === 'any' ? anyWord(clauses) : allOf(clauses);
    return this.scanned.filter((scanned) => holds(node, scanned)).map(({ document }) => document.location);
  }
}
