// A posting list says which documents hold a term, and how often.
//
// Short (under LONG_LIST documents), decoded whole:
//   each posting   varint (gap from the document before << 1 | more than once), then its count code if so
//
// Long, cut into windows of 4,096 documents that are read only when they can matter:
//   u8, u16        how many windows have postings, and how many bytes the peaks take
//   each window    u8 window, u8 the length code of its shortest document, u16 postings
//   each count     u8 count code, u8 how many peaks have it, and for each of those, shortest first: u8 window,
//                  u8 length code. Peaks are the postings that no other in their window beats on both count and
//                  shortness, so its best score is exact whatever the average length is.
//   each window    from the next multiple of 2 bytes in the stream if sparse, or of 4 if dense:
//     sparse       u16 each posting: document in the window << 4 | count code
//     dense        a bitmap of 4,096 bits, then the count codes, two a byte, low half first
//
// A word's positions lie in another stream:
//   u32 each       where every SKIP_POSTINGS-th posting starts, after this table; none for the first
//   each posting   varint (first position << 1 | more follow), then if so varint bytes, and a varint gap each

export const WINDOW_SHIFT = 12;
export const WINDOW_SIZE = 1 << WINDOW_SHIFT;
export const WINDOW_MASK = WINDOW_SIZE - 1;
export const WINDOW_WORDS = WINDOW_SIZE / 32;
export const BITMAP_BYTES = WINDOW_SIZE / 8;
export const MAX_WINDOWS = 128;
export const MAX_SEGMENT_DOCUMENTS = MAX_WINDOWS * WINDOW_SIZE;

export const LONG_LIST = 256;
export const HEAD_BYTES = 3;
export const WINDOW_ENTRY_BYTES = 4;
/** From this many postings a window is a bitmap. */
export const DENSE_WINDOW = 288;
export const SKIP_SHIFT = 4;
export const SKIP_POSTINGS = 1 << SKIP_SHIFT;

// An open list keeps a row for each window: how many postings it has, where they start in the block, how many come before it, and the
// length code of its shortest document (0 where that is not known).
export const ROW = 4;
export const START = 1;
export const RANK = 2;
export const SHORTEST = 3;

export const CODE_BITS = 4;
export const CODE_MASK = (1 << CODE_BITS) - 1;

/** What each count code stands for. BM25 levels off, so large counts need little precision. Code 0 is absence. */
export const COUNT_OF_CODE = [0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 15, 22, 35, 60, 120, 300];
const MAX_COUNT = COUNT_OF_CODE[CODE_MASK];
const CODE_OF_COUNT = Uint8Array.from({ length: MAX_COUNT + 1 }, (_, count) =>
  COUNT_OF_CODE.findLastIndex((floor) => floor <= count),
);

export function countCode(count: number): number {
  return CODE_OF_COUNT[Math.min(count, MAX_COUNT)];
}

const EXACT_LENGTHS = 64;
const LENGTH_STEP = 1.08;

/** A document's length in one byte: exact for short ones, and within 4% beyond. */
export function lengthCode(words: number): number {
  if (words <= EXACT_LENGTHS) return words;
  return Math.min(255, EXACT_LENGTHS + Math.round(Math.log(words / EXACT_LENGTHS) / Math.log(LENGTH_STEP)));
}

export function lengthOfCode(code: number): number {
  return code <= EXACT_LENGTHS ? code : EXACT_LENGTHS * LENGTH_STEP ** (code - EXACT_LENGTHS);
}

/** What one posting scores, at `count code << 8 | length code`. It must not fall with count or rise with length. */
export type Impacts = Uint16Array;

/** A bitmap is read 32 bits at a time, and sparse postings 16. */
export function windowStart(offset: number, postings: number): number {
  return postings < DENSE_WINDOW ? (offset + 1) & ~1 : (offset + 3) & ~3;
}

export function windowBytes(postings: number): number {
  return postings < DENSE_WINDOW ? postings * 2 : (BITMAP_BYTES + ((postings + 1) >> 1) + 3) & ~3;
}

export function skipTableBytes(postings: number): number {
  return ((postings - 1) >> SKIP_SHIFT) * 4;
}
