import { isUnspaced } from '../../text/alphabet.ts';
import { standardAnalyzer, type Token } from '../../text/analyzer.ts';
import { formOf, isAscii, partsOf } from '../../text/fold.ts';
import type { Node, Slot, Term, Words } from './tree.ts';

export interface Typed {
  text: string;
  start: number;
  quoted: boolean;
  /** Its last word is unfinished. */
  prefix: boolean;
  slop?: number;
  field?: number;
}

/** Ordinary words joined by hyphens inflect like any others; codes, names and paths do not. */
const HYPHENATED = /^\W*[a-zÀ-ɏ]+(?:[-‐‑][a-zÀ-ɏ]+)+\W*$/i;
/** `retry_count` also finds `maxRetryCount`. */
const SNAKE_CASE = /^_*[a-z\d]+(?:_+[a-z\d]+)+\W*$/i;
const CAMEL_CASE = /[a-z][A-Z]/;
const POSSESSIVE = /(?<=[a-zÀ-ɏ]{2})['’ʼ]s(?=\W*$)/i;

export function termOf(token: string, stemmed: boolean, prefix = false): Term {
  return { token, form: formOf(token), stemmed, prefix };
}

export function wordsOf(term: Term): Words {
  return {
    kind: 'words',
    slots: [{ term, offset: 0 }],
    length: 1,
    order: 'exact',
    slop: 0,
    quoted: false,
    text: term.token,
    start: 0,
  };
}

function slotsOf(tokens: Token[], stemmed: boolean, prefix: boolean): Slot[] {
  const slots: Slot[] = [];
  for (const [offset, token] of tokens.entries()) {
    const isLast = offset === tokens.length - 1;
    if (!isUnspaced(token.text)) {
      slots.push({ term: termOf(token.text, stemmed, prefix && isLast), offset });
      continue;
    }
    const isPair = !isLast && tokens[offset + 1].start < token.end;
    const endsPair = offset > 0 && token.start < tokens[offset - 1].end;
    // A run's last character is covered by the pair before it. One on its own may start any pair.
    if (isPair || !endsPair) slots.push({ term: termOf(token.text, false, !isPair), offset });
  }
  return slots;
}

/** Several words are split further only if they spell a name, as `order.getTotal` does. */
function partsIn(tokens: Token[], text: string): readonly string[] {
  if (tokens.length === 1) return partsOf(tokens[0].text);
  if (!CAMEL_CASE.test(text) || !isAscii(text)) return [];
  return tokens.flatMap((token) => (partsOf(token.text).length > 1 ? partsOf(token.text) : token.text));
}

/** What a typed word or phrase matches; undefined if it holds no word at all. */
export function analyze({ text, start, quoted, prefix, slop, field }: Typed): Node | undefined {
  const tokens = standardAnalyzer.tokens(quoted ? text : text.replace(POSSESSIVE, ''));
  if (tokens.length === 0) return undefined;
  const stemmed = !quoted && !text.endsWith('*') && (tokens.length === 1 || HYPHENATED.test(text));
  const slots = slotsOf(tokens, stemmed, prefix);
  const order = slop !== undefined ? 'near' : !quoted && tokens.length > 1 && SNAKE_CASE.test(text) ? 'parts' : 'exact';
  const words: Words = {
    kind: 'words',
    slots,
    length: tokens.length,
    order,
    slop: slop ?? 0,
    field,
    quoted,
    text,
    start,
  };
  const parts = quoted ? [] : partsIn(tokens, text);
  if (parts.length < 2) return words;
  // `userName` also finds `user_name` and `getUserName`.
  const partSlots = parts.map((part, offset) => ({
    term: termOf(part, false, prefix && offset === parts.length - 1),
    offset,
  }));
  return { kind: 'or', children: [words, { ...words, slots: partSlots, order: 'parts' }], spelling: words };
}
