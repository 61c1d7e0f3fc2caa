/** A position is a field's number above the word's place in that field, so phrases never cross fields. */
export const FIELD_SHIFT = 27;
export const PLACE_MASK = (1 << FIELD_SHIFT) - 1;

/** The body comes first, to keep its positions small. A document with no title has its name as one. */
export const FIELDS = { body: 0, title: 1, name: 2, heading: 3, anchor: 4, author: 5 } as const;

/** The key of a stem: the same letters can be a stem of unrelated words in two languages. */
export function stemKey(stem: string, language: number): string {
  return `${stem} ${String.fromCharCode(0x41 + language)}`;
}

/** A prefix of up to this many characters has its own list of documents in a segment where it starts many words. */
export const LISTED_PREFIX_LENGTH = 2;
