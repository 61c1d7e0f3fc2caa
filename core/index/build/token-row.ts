/** A row of a ByteTable starts with this many integers for its key. */
export const KEY_FIELDS = 4;

// What is known of each distinct token lies in its row of `tokens`, so that one cache line serves each word.
export const ROW_SHIFT = 3;
/** Its form's id << 1; or where its form and its parts' are listed << 1 | HAS_PARTS; or NONE if it is no word. */
export const FORMS = KEY_FIELDS;
/** How often the document being added has it. */
export const IN_DOCUMENT = KEY_FIELDS + 1;
/** How often the earlier documents have it << TRAIT_BITS, and the flags below. */
export const TRAITS = KEY_FIELDS + 2;
/** Its stem's id in English documents, where it has just one and that is known; else NONE. */
export const ENGLISH_STEM = KEY_FIELDS + 3;

export const HAS_PARTS = 1;
export const ACCENTED = 1;
export const STEMMED = 2;
export const FOREIGN_MARKER = 4;
export const TRAIT_BITS = 3;
export const NONE = -1;
