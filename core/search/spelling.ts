import type { Dictionary } from '../index/segment/dictionary.ts';
import { isUnspaced } from '../text/alphabet.ts';
import { countMatched, type Matches, match } from './match/matcher.ts';
import { allOf, type Node, type Term, typedWords } from './query/tree.ts';
import { termOf, wordsOf } from './query/words.ts';
import type { Scope } from './scope.ts';

const SHORTEST = 4;
const LONGEST = 30;
/** A word this long may have two mistakes. */
const TWO_MISTAKES_FROM = 8;
const TRIED_CANDIDATES = 6;
const MAX_CORRECTIONS = 4;

const SURE_LENGTH = 6;

interface Candidate {
  form: string;
  distance: number;
  documents: number;
}

type Found = (form: string, distance: number, documents: number) => void;

/**
 * Finds the words within `limit` edits (insert, delete, replace, swap neighbours) among those that start with
 * `first`. Words come in order, so each reuses the rows of distances that it shares with the one before.
 */
function scanNear(
  dictionary: Dictionary,
  first: string,
  typed: number[],
  limit: number,
  unfinished: boolean,
  found: Found,
): void {
  const width = typed.length + 1;
  const rows = new Uint8Array((typed.length + limit + 2) * width);
  for (let column = 0; column < width; column++) rows[column] = column;
  // For each row: its character, and where that ends in the key.
  const characters: number[] = [0];
  const ends: number[] = [0];
  let depth = 0;
  let hopeless = false;
  dictionary.scan(first, (word) => {
    if (hopeless && word.shared >= ends[depth]) return true;
    while (ends[depth] > word.shared) depth--;
    const key = word.keyBytes;
    for (hopeless = false; ends[depth] < word.keyLength && !hopeless; ) {
      let at = ends[depth];
      let character = key[at++];
      while (at < word.keyLength && (key[at] & 0xc0) === 0x80) character = (character << 8) | key[at++];
      ends[++depth] = at;
      characters[depth] = character;
      const row = depth * width;
      let least = depth;
      rows[row] = depth;
      for (let column = 1; column < width; column++) {
        const replace = rows[row - width + column - 1] + (typed[column - 1] === character ? 0 : 1);
        const isSwap =
          column > 1 && depth > 1 && typed[column - 2] === character && typed[column - 1] === characters[depth - 1];
        const swap = isSwap ? rows[row - 2 * width + column - 2] + 1 : replace;
        rows[row + column] = Math.min(replace, swap, rows[row - width + column] + 1, rows[row + column - 1] + 1);
        least = Math.min(least, rows[row + column]);
      }
      hopeless = least > limit;
    }
    const distanceAt = (row: number): number => rows[row * width + width - 1];
    if (!hopeless && distanceAt(depth) <= limit) found(word.text(), distanceAt(depth), word.documents);
    else if (unfinished) {
      const start = [typed.length, typed.length + 1].find((row) => row <= depth && distanceAt(row) <= 1);
      if (start) found([...word.text()].slice(0, start).join(''), 1, word.documents);
    }
    return true;
  });
}

/** What the word would be if its one mistake is in the first letter. */
function withOtherStart([first, second, ...rest]: string[]): string[] {
  const tail = rest.join('');
  const letters = /[a-z]/.test(first) ? [...'abcdefghijklmnopqrstuvwxyz'] : [];
  return [
    second + tail,
    second + first + tail,
    ...letters.flatMap((letter) => [letter + second + tail, letter + first + second + tail]),
  ];
}

function candidatesFor({ snapshot }: Scope, { form, prefix }: Term): Candidate[] {
  const letters = [...form];
  const typed = letters.map((letter) => Buffer.from(letter).reduce((packed, byte) => (packed << 8) | byte, 0));
  const candidates = new Map<string, Candidate>();
  const found: Found = (word, distance, documents) => {
    const known = candidates.get(word);
    if (word !== form) candidates.set(word, { form: word, distance, documents: documents + (known?.documents ?? 0) });
  };
  const others = new Set(withOtherStart(letters).filter((word) => !word.startsWith(letters[0])));
  for (const { segment } of snapshot.parts) {
    const dictionary = segment.dictionary('words');
    scanNear(dictionary, letters[0], typed, letters.length >= TWO_MISTAKES_FROM ? 2 : 1, prefix, found);
    for (const word of others) {
      const entry = dictionary.find(word);
      if (entry) found(word, 1, entry.documents);
    }
  }
  return [...candidates.values()].sort(
    (a, b) => a.distance - b.distance || b.documents - a.documents || (a.form < b.form ? -1 : 1),
  );
}

function isSeen(scope: Scope, node: Node): boolean {
  return countMatched(match(scope.terms, node, scope.visible)) > 0;
}

/** The closest word that the scope can see, preferring one that goes with the rest of the query. */
function correctionOf(scope: Scope, term: Term, company: Matches, hasCompany: boolean): string | undefined {
  let best: { form: string; distance: number; together: number } | undefined;
  let tried = 0;
  for (const { form, distance } of candidatesFor(scope, term)) {
    if (tried === TRIED_CANDIDATES || (best && best.together > 0 && distance > best.distance)) break;
    const word = wordsOf(termOf(form, false, term.prefix));
    if (!isSeen(scope, word)) continue;
    tried++;
    const together = countMatched(match(scope.terms, word, company));
    if (!best || together > best.together) best = { form, distance, together };
  }
  if (!best || best.together > 0) return best?.form;
  // Without the company's support it is a guess: too bold for a word whose stem is known, or a short one among others.
  const isShort = term.form.length < SURE_LENGTH + best.distance * 2;
  return (hasCompany && isShort) || isSeen(scope, wordsOf(term)) ? undefined : best.form;
}

function isCorrectable({ form }: Term): boolean {
  return form.length >= SHORTEST && form.length <= LONGEST && !/\d/.test(form) && !isUnspaced(form);
}

/**
 * The query with its misspelt words corrected; undefined if there is none. Quoted words and `word*` are meant as
 * typed. A query with no hits gets a closer look, since a typo can have the stem of a word in some language.
 */
export function correctSpelling(scope: Scope, text: string, clauses: Node[], hasHits: boolean): string | undefined {
  const { terms } = scope;
  const isAbsent = (term: Term): boolean =>
    hasHits
      ? terms.of(term).documents === 0
      : !isSeen(scope, wordsOf({ ...term, stemmed: false, variants: undefined }));
  const wrong: { clause: Node; term: Term; at: number }[] = [];
  for (const clause of clauses) {
    const words = typedWords(clause);
    if (!words || words.quoted || words.text.endsWith('*') || words.text.endsWith(':')) continue;
    for (const { term } of words.slots) {
      if (!isAbsent(term) || !isCorrectable(term) || (clause !== words && isSeen(scope, clause))) continue;
      wrong.push({ clause, term, at: text.indexOf(term.token, words.start) });
    }
  }
  if (wrong.length === 0 || wrong.length > MAX_CORRECTIONS) return undefined;
  const rest = clauses.filter((clause) => !wrong.some((word) => word.clause === clause));
  const company = match(terms, allOf(rest), scope.visible);
  let corrected = text;
  for (const { term, at } of wrong.sort((a, b) => b.at - a.at)) {
    // Among several suspects, one whose stem is known is most likely right.
    if (at < 0 || !corrected.startsWith(term.token, at) || (wrong.length > 1 && isSeen(scope, wordsOf(term)))) continue;
    const form = correctionOf(scope, term, company, rest.length > 0);
    if (form) corrected = corrected.slice(0, at) + form + corrected.slice(at + term.token.length);
  }
  return corrected === text ? undefined : corrected;
}
