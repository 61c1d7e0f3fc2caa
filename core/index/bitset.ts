import { lowestBit, popcount } from '../text/bits.ts';

/** A set of a segment's documents, one bit each. */
export type Bitset = Int32Array;

function bitsetLength(documents: number): number {
  return (documents + 31) >> 5;
}

/** A query makes many small bitsets. Cutting them from one buffer is several times quicker than a buffer each. */
const SLAB_LENGTH = 1 << 13;
let slab = new ArrayBuffer(0);
let slabUsed = SLAB_LENGTH;

function zeros(length: number): Bitset {
  if (length > SLAB_LENGTH / 8) return new Int32Array(length);
  if (slabUsed + length >= SLAB_LENGTH) {
    slab = new ArrayBuffer(SLAB_LENGTH * 4);
    slabUsed = 0;
  }
  slabUsed += length;
  return new Int32Array(slab, (slabUsed - length) * 4, length);
}

export function emptyBitset(documents: number): Bitset {
  return zeros(bitsetLength(documents));
}

export function copyOfBits(bits: Bitset): Bitset {
  const copy = zeros(bits.length);
  copy.set(bits);
  return copy;
}

export function intersection(a: Bitset, b: Bitset): Bitset {
  const both = zeros(a.length);
  for (let i = 0; i < both.length; i++) both[i] = a[i] & b[i];
  return both;
}

export function union(a: Bitset, b: Bitset): Bitset {
  const either = zeros(a.length);
  for (let i = 0; i < either.length; i++) either[i] = a[i] | b[i];
  return either;
}

export function without(bits: Bitset, removed: Bitset): Bitset {
  const rest = zeros(bits.length);
  for (let i = 0; i < rest.length; i++) rest[i] = bits[i] & ~removed[i];
  return rest;
}

/** `from` and `to` count 32 documents each. */
export function isEmpty(bits: Bitset, from = 0, to = bits.length): boolean {
  for (let i = from, end = Math.min(to, bits.length); i < end; i++) if (bits[i] !== 0) return false;
  return true;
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

export function isSubset(bits: Bitset, of: Bitset): boolean {
  for (let i = 0; bits !== of && i < bits.length; i++) if ((bits[i] & ~of[i]) !== 0) return false;
  return true;
}

export function countBits(bits: Bitset): number {
  let count = 0;
  for (let i = 0; i < bits.length; i++) if (bits[i] !== 0) count += popcount(bits[i]);
  return count;
}

/** The members in rising order. */
export function listBits(bits: Bitset): Int32Array {
  const docs = zeros(countBits(bits));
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
