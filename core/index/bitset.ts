/** A set of a segment's documents, one bit each. */
export type Bitset = Int32Array;

export function bitsetLength(documents: number): number {
  return (documents + 31) >> 5;
}

export function hasBit(bits: Bitset, doc: number): boolean {
  return (bits[doc >> 5] & (1 << doc)) !== 0;
}

export function setBit(bits: Bitset, doc: number): void {
  bits[doc >> 5] |= 1 << doc;
}

export function clearBit(bits: Bitset, doc: number): void {
  bits[doc >> 5] &= ~(1 << doc);
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

export function popcount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function countBits(bits: Bitset): number {
  let count = 0;
  for (let i = 0; i < bits.length; i++) if (bits[i] !== 0) count += popcount(bits[i]);
  return count;
}

/** The members in rising order. */
export function listBits(bits: Bitset): Int32Array {
  const docs = new Int32Array(countBits(bits));
  let count = 0;
  for (let i = 0; i < bits.length; i++) {
    for (let word = bits[i]; word !== 0; word &= word - 1) docs[count++] = (i << 5) | lowestBit(word);
  }
  return docs;
}

export function fullBitset(documents: number): Bitset {
  const bits = new Int32Array(bitsetLength(documents)).fill(-1);
  if (documents & 31) bits[bits.length - 1] = (1 << documents) - 1;
  return bits;
}
