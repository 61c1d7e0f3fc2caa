import { FILTERS, type FilterName } from '../../api/filters.ts';
import type { Typed } from './words.ts';

export type Lexeme =
  | { kind: '(' | ')' | '|' | '-' }
  /** Each is also a word, where it has nothing to join. */
  | { kind: 'AND' | 'OR' | 'NOT'; typed: Typed }
  | { kind: 'text'; typed: Typed }
  | { kind: 'filter'; name: FilterName; typed: Typed };

const FILTER_BY_NAME = new Map<string, FilterName>(
  FILTERS.flatMap((filter) =>
    [filter.name, ...('aliases' in filter ? filter.aliases : [])].map((name) => [name, filter.name]),
  ),
);

const DEFAULT_SLOP = 10;
const MAX_SLOP = 100_000;

const SPACE = /\s+/y;
const FILTER_NAME = /([a-z]+):(?=[^\s)|:])/iy;
const PHRASE = /["“”„«]([^"“”»]*)["“”»](?:(\*)|~(\d*))?/y;
/** In a filter's value a doubled quote is a quote, so that any location can be written. */
const QUOTED_VALUE = /"((?:[^"]|"")*)"(?!")(?:(\*)|~(\d*))?/y;
const BARE = /[^\s()|]+/y;
const BARE_VALUE = /(?:[^\s()|]|\([^\s()|]*\))+/y;
/** One dash before a word, phrase or group. Two are an option's name. */
const NEGATION = /-(?=[^\s\-)|])/y;

function matchAt(pattern: RegExp, query: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(query);
}

/** Cuts a query into its pieces. With `unfinished`, a word at its very end is a prefix. */
export function lex(query: string, unfinished: boolean): Lexeme[] {
  const lexemes: Lexeme[] = [];
  const hasColon = query.includes(':');
  let at = 0;
  /** For each open bracket, the filter that its words are values of, as in `title:(a OR b)`. */
  const groups: (FilterName | undefined)[] = [];

  function takeTyped(isValue: boolean): Typed | undefined {
    const start = at;
    const phrase = (isValue && matchAt(QUOTED_VALUE, query, at)) || matchAt(PHRASE, query, at);
    if (phrase) {
      const [whole, inside, star, slop] = phrase;
      at += whole.length;
      const near = slop === undefined ? undefined : Math.min(slop ? Number(slop) : DEFAULT_SLOP, MAX_SLOP);
      const prefix = star !== undefined || inside.endsWith('*');
      return { text: inside.replaceAll('""', '"'), start, quoted: true, prefix, slop: near };
    }
    const text = matchAt(isValue ? BARE_VALUE : BARE, query, at)?.[0];
    if (!text) return undefined;
    at += text.length;
    return { text, start, quoted: false, prefix: text.endsWith('*') || (unfinished && at === query.length) };
  }

  while (at < query.length) {
    const character = query[at];
    const space = matchAt(SPACE, query, at);
    if (space) at += space[0].length;
    else if (character === '(' || character === ')' || character === '|') {
      if (character === '(') groups.push(groups.at(-1));
      else if (character === ')') groups.pop();
      lexemes.push({ kind: character });
      at++;
    } else if (character === '-' && query[at - 1] !== ')' && matchAt(NEGATION, query, at)) {
      lexemes.push({ kind: '-' });
      at++;
    } else {
      const start = at;
      const written = hasColon ? matchAt(FILTER_NAME, query, at) : null;
      const name = written && FILTER_BY_NAME.get(written[1].toLowerCase());
      if (name) at += written[0].length;
      if (name && query[at] === '(') {
        groups.push(name);
        lexemes.push({ kind: '(' });
        at++;
        continue;
      }
      const value = name ? takeTyped(true) : undefined;
      if (name && value) {
        lexemes.push({ kind: 'filter', name, typed: value });
        continue;
      }
      at = start;
      const typed = takeTyped(false) as Typed;
      const isOperator = !typed.quoted && (typed.text === 'AND' || typed.text === 'OR' || typed.text === 'NOT');
      const group = groups.at(-1);
      if (isOperator) lexemes.push({ kind: typed.text as 'AND' | 'OR' | 'NOT', typed });
      else lexemes.push(group ? { kind: 'filter', name: group, typed } : { kind: 'text', typed });
    }
  }
  return lexemes;
}
