import type { IntList } from '../../index/bytes.ts';
import { FIELD_SHIFT, FIELDS } from '../../index/fields.ts';
import { forEachPosting } from '../../index/postings/positions.ts';
import { withScratch } from '../../index/segment/scratch.ts';
import type { Segment } from '../../index/segment/segment.ts';
import type { TermLists } from './terms.ts';

/** Tells `add` how often each of a segment's documents has a term in its text, perhaps in several steps. */
export function countInText(
  segment: Segment,
  lists: TermLists,
  part: number,
  add: (doc: number, count: number) => void,
): void {
  const languages = segment.column('language');
  for (const language of segment.header.languages) {
    const visit = (doc: number, positions: IntList): void => {
      if (languages.get(doc) !== language) return;
      let count = positions.length;
      while (count > 0 && positions.values[count - 1] >> FIELD_SHIFT !== FIELDS.body) count--;
      add(doc, count);
    };
    for (const word of lists.in(part).words(language)) withScratch(() => forEachPosting(segment, word, visit));
  }
}
