import type { Dictionary, TermEntry } from '../../index/segment/dictionary.ts';

/** A prefix matches every completion, but in each segment only this many of the commonest add to a score. */
const SCORED_COMPLETIONS = 4;

export interface Completions {
  all: TermEntry[];
  /** The word itself is always among them. */
  scored: TermEntry[];
  /** How many documents each has, summed. */
  postings: number;
}

export function completionsOf(dictionary: Dictionary, prefix: string): Completions {
  const length = Buffer.byteLength(prefix);
  const all: TermEntry[] = [];
  const scored: TermEntry[] = [];
  let postings = 0;
  let fixed = 0;
  dictionary.scan(prefix, (stored) => {
    const entry = stored.entry();
    let at = Math.min(all.length, SCORED_COMPLETIONS - 1);
    postings += entry.documents;
    if (all.push(entry) > SCORED_COMPLETIONS && entry.documents <= scored[at].documents) return true;
    for (; at > fixed && scored[at - 1].documents < entry.documents; at--) scored[at] = scored[at - 1];
    scored[at] = entry;
    if (stored.keyLength === length) fixed = 1;
    return true;
  });
  return { all, scored, postings };
}
