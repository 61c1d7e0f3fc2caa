import type { DocumentType } from '../../api/documents.ts';
import type { SortKey } from '../../api/search.ts';
import { LISTED_PREFIX_LENGTH } from '../../index/fields.ts';
import { isUnspaced } from '../../text/alphabet.ts';

/** One word of a query, and how loosely it matches. */
export interface Term {
  /** As typed. */
  token: string;
  form: string;
  /** Also matches words with the same stem. */
  stemmed: boolean;
  /** Also matches words that start with it. */
  prefix: boolean;
  /** Irregular forms that count as the same word. */
  variants?: string[];
}

export interface Slot {
  term: Term;
  /** Its position, counted from the first slot's. */
  offset: number;
}

/** One word, or several that must stand together. */
export interface Words {
  kind: 'words';
  slots: Slot[];
  /** How many positions it covers. The last character of unspaced text has one but no slot. */
  length: number;
  /**
   * `exact`: each at its offset. `near`: in any order, with at most `slop` other words among them.
   * `parts`: each in the same word as the one before, or in the next.
   */
  order: 'exact' | 'near' | 'parts';
  slop: number;
  /** Only in this field. */
  field?: number;
  quoted: boolean;
  /** As typed, and where that starts in the query. */
  text: string;
  start: number;
}

export type Filter =
  | { on: 'type'; types: DocumentType[] }
  | { on: 'extension'; extensions: string[] }
  /** From `min` up to but not including `max`: bytes, or milliseconds since 1970. */
  | { on: 'size' | 'modified'; min: number; max: number }
  | { on: 'name' | 'path' | 'url' | 'site'; text: string }
  | { on: 'source'; sources: number[] }
  | { on: 'location'; location: string };

export type Node =
  | Words
  | { kind: 'and'; children: Node[] }
  /** With `spelling`, the children are ways to write that one typed word, the first being the word itself. */
  | { kind: 'or'; children: Node[]; spelling?: Words }
  | { kind: 'not'; child: Node }
  | { kind: 'filter'; filter: Filter };

export interface Sort {
  key: SortKey;
  descending: boolean;
}

export interface Query {
  /** What must all hold. Empty when there is nothing to search for. */
  clauses: Node[];
  sort?: Sort;
}

export function allOf(children: Node[]): Node {
  return children.length === 1 ? children[0] : { kind: 'and', children };
}

export function anyOf(children: Node[]): Node {
  return children.length === 1 ? children[0] : { kind: 'or', children };
}

/** The first letters of a word that is being typed say little, and have too many completions to read closely. */
export function isBarelyBegun({ prefix, form }: Term): boolean {
  return prefix && form.length <= LISTED_PREFIX_LENGTH && !isUnspaced(form);
}

/** Beside other words two letters already tell a phrase, but one does not. */
export function isInitial(term: Term): boolean {
  return isBarelyBegun(term) && term.form.length === 1;
}

/** The term without its completions and other forms. */
export function asWritten({ token, form }: Term): Term {
  return { token, form, stemmed: false, prefix: false };
}

export function needsPositions(words: Words): boolean {
  return words.slots.length > 1 || words.field !== undefined;
}

/** The words that a match is wanted to have: all but the negated ones. */
export function wantedWords(node: Node, into: Words[] = [], negated = false): Words[] {
  if (node.kind === 'words' && !negated) into.push(node);
  else if (node.kind === 'not') wantedWords(node.child, into, !negated);
  else if (node.kind === 'and' || node.kind === 'or')
    for (const child of node.children) wantedWords(child, into, negated);
  return into;
}

/** The typed word or phrase that a clause is, if it is nothing more. */
export function typedWords(node: Node): Words | undefined {
  const words = node.kind === 'or' ? node.spelling : node;
  return words?.kind === 'words' && words.field === undefined ? words : undefined;
}
