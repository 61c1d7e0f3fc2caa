// The other queries that one typed query stands for.
import { isUnspaced } from '../../text/alphabet.ts';
import { irregularForms } from '../english/irregular.ts';
import { allOf, anyOf, type Node, type Slot, typedWords, type Words, wantedWords } from './tree.ts';
import { wordsOf } from './words.ts';

/** From this many pairs of characters, unspaced text is taken for several words. */
const UNSPACED_PHRASE = 3;
/** In a query this long, quotation marks are more likely punctuation than a demand. */
const PROSE_CLAUSES = 7;

/** A clause that asks for words in the text, not one that filters or excludes. */
function isText(clause: Node): boolean {
  if (clause.kind === 'and' || clause.kind === 'or') return clause.children.some(isText);
  return clause.kind === 'words' && clause.field === undefined;
}

/** Any of the words and phrases, with the filters and exclusions still holding. */
export function anyWord(clauses: Node[]): Node {
  const text = clauses.filter(isText);
  return allOf([...(text.length > 0 ? [anyOf(text)] : []), ...clauses.filter((clause) => !isText(clause))]);
}

/** All the typed words as one exact phrase, if the query is little more than that. */
export function typedPhrase(clauses: Node[]): Words | undefined {
  const typed = clauses.filter(isText).map((clause) => typedWords(clause));
  if (typed.length === 0 || typed.includes(undefined)) return undefined;
  const slots: Slot[] = [];
  let offset = 0;
  for (const words of typed as Words[]) {
    for (const slot of words.slots)
      slots.push({ term: { ...slot.term, stemmed: false, variants: undefined }, offset: offset + slot.offset });
    offset += words.length;
  }
  return { ...(typed[0] as Words), slots, length: offset, order: 'exact' };
}

/** The same clauses with irregular forms such as "mice" and "went" counted in; undefined if no word has any. */
export function withIrregularForms(clauses: Node[]): Node[] | undefined {
  const widened = clauses.map((clause) => {
    if (clause.kind === 'and' || clause.kind === 'or') {
      const children = withIrregularForms(clause.children);
      return children ? { ...clause, children } : clause;
    }
    if (clause.kind !== 'words' || clause.slots.length > 1 || !clause.slots[0].term.stemmed) return clause;
    const { term } = clause.slots[0];
    const variants = irregularForms(term.form);
    return variants.length === 0 ? clause : { ...clause, slots: [{ term: { ...term, variants }, offset: 0 }] };
  });
  return widened.some((clause, index) => clause !== clauses[index]) ? widened : undefined;
}

/** Something that a partial match may lack, and how the user wrote it. */
export interface Piece {
  node: Node;
  text: string;
}

export interface Relaxed {
  node: Node;
  words: Piece[];
  /** Filler words and compounds, which are worth naming only when nothing else is lacking. */
  lesser: Piece[];
}

function piecesOf(clause: Node, splitsRuns: boolean): Node[] {
  const words = typedWords(clause);
  if (!words || words.slots.length === 1) return [clause];
  const [{ term }] = words.slots;
  const splits = term.stemmed || (splitsRuns && isUnspaced(term.token) && words.slots.length >= UNSPACED_PHRASE);
  return splits ? words.slots.map((slot) => wordsOf(slot.term)) : [clause];
}

function textOf(clause: Node): string {
  const texts = wantedWords(clause).map((words) =>
    words.quoted ? words.text : words.text.replace(/^[,.;:!?"“]+|[,.;:!?"”]+$/g, ''),
  );
  return [...new Set(texts)].join(' or ');
}

/**
 * What a partial match needs: one of the loose words, and all the quoted phrases, filters and exclusions.
 * Undefined when there is nothing to give up.
 */
export function relax(clauses: Node[], fillers: Set<Node>, splitsRuns: boolean): Relaxed | undefined {
  const isProse = clauses.length >= PROSE_CLAUSES;
  const isLoose = (clause: Node): boolean => isText(clause) && (isProse || !typedWords(clause)?.quoted);
  const firm = clauses.filter((clause) => !isLoose(clause));
  const loose = clauses
    .filter((clause) => isLoose(clause) && !fillers.has(clause))
    .flatMap((clause) => piecesOf(clause, splitsRuns));
  const phrases = firm.filter(isText);
  const lacksNothing = loose.length + phrases.length < 2 && fillers.size === 0;
  if (lacksNothing || (loose.length === 0 && fillers.size === 0)) return undefined;
  // A phrase is enough by itself; it stands among the choices so that the loose words still score.
  const node = allOf([anyOf([...loose, ...phrases.slice(0, 1)]), ...firm]);
  const describe = (piece: Node): Piece => ({ node: piece, text: textOf(piece) });
  return {
    node,
    words: loose.map(describe),
    lesser: clauses.filter((clause) => isLoose(clause) && !loose.includes(clause)).map(describe),
  };
}
