import { ByteWriter, IntList } from '../bytes.ts';
import type { Keys } from '../segment/dictionary-writer.ts';

/** A slot is the key's first 8 bytes as two integers, its length, and its id + 1 (0 in an empty slot). */
const SLOT = 4;
const INLINE_BYTES = 8;
const FIRST_SLOTS = 1 << 10;
/** Keeps the first n of 4 bytes. */
const MASKS = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1);

/** A key's bytes must be followed by this many readable ones. */
export const PADDING = INLINE_BYTES;

/** Sorting takes three key bytes at a time, above the id, in one double. */
const ID_RANGE = 2 ** 28;
const SORT_BYTES = 3;
const SMALL_RUN = 12;

/** Numbers distinct byte strings in the order it meets them. Most words are matched without leaving their slot. */
export class ByteTable implements Keys {
  size = 0;
  private slots = new Int32Array(FIRST_SLOTS * SLOT);
  private readonly pool = new ByteWriter();
  private readonly starts = new IntList();
  private readonly hashes = new IntList();
  private readonly text = new ByteWriter();
  private textView = new DataView(this.text.bytes.buffer);

  constructor() {
    this.starts.push(0);
  }

  get bytes(): Buffer {
    return this.pool.bytes;
  }

  start(id: number): number {
    return this.starts.values[id];
  }

  end(id: number): number {
    return this.starts.values[id + 1];
  }

  textOf(id: number): string {
    return this.pool.bytes.toString('utf8', this.start(id), this.end(id));
  }

  /** `view` is over the same memory as `bytes`. A new key gets the id `size` had. */
  intern(bytes: Uint8Array, view: DataView, start: number, length: number): number {
    const low = view.getInt32(start, true) & MASKS[Math.min(length, 4)];
    const high = view.getInt32(start + 4, true) & MASKS[length < 4 ? 0 : length < 8 ? length - 4 : 4];
    let hash = Math.imul(low, 0x9e3779b1) ^ Math.imul(high ^ (low >>> 15), 0x85ebca6b);
    for (let i = INLINE_BYTES; i < length; i++) hash = Math.imul(hash ^ bytes[start + i], 0x01000193);
    hash ^= hash >>> 15;
    const { slots } = this;
    const mask = slots.length - SLOT;
    let slot = (hash << 2) & mask;
    for (; slots[slot + 3] !== 0; slot = (slot + SLOT) & mask) {
      if (slots[slot] !== low || slots[slot + 1] !== high || slots[slot + 2] !== length) continue;
      const id = slots[slot + 3] - 1;
      if (length <= INLINE_BYTES || this.restEquals(id, bytes, start, length)) return id;
    }
    slots[slot] = low;
    slots[slot + 1] = high;
    slots[slot + 2] = length;
    slots[slot + 3] = this.size + 1;
    return this.append(bytes, start, length, hash);
  }

  internText(key: string): number {
    const { text } = this;
    text.length = 0;
    text.appendUtf8(key);
    text.reserve(PADDING);
    if (this.textView.byteLength !== text.bytes.length) this.textView = new DataView(text.bytes.buffer);
    return this.intern(text.bytes, this.textView, 0, text.length);
  }

  /** The ids, in the byte order of their keys. No key may hold a zero byte. */
  sortedIds(): Int32Array {
    const ids = new Int32Array(this.size);
    for (let id = 0; id < ids.length; id++) ids[id] = id;
    this.sort(ids, new Float64Array(this.size), 0, this.size, 0);
    return ids;
  }

  clear(): void {
    this.slots = new Int32Array(FIRST_SLOTS * SLOT);
    this.size = this.pool.length = this.hashes.length = 0;
    this.starts.length = 1;
  }

  private restEquals(id: number, bytes: Uint8Array, start: number, length: number): boolean {
    const pool = this.pool.bytes;
    const own = this.start(id);
    for (let i = INLINE_BYTES; i < length; i++) if (pool[own + i] !== bytes[start + i]) return false;
    return true;
  }

  private append(bytes: Uint8Array, start: number, length: number, hash: number): number {
    this.pool.appendRange(bytes, start, start + length);
    this.starts.push(this.pool.length);
    this.hashes.push(hash);
    if (++this.size * SLOT * 2 > this.slots.length) this.grow();
    return this.size - 1;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - SLOT;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 3] === 0) continue;
      let slot = (this.hashes.values[old[from + 3] - 1] << 2) & mask;
      while (slots[slot + 3] !== 0) slot = (slot + SLOT) & mask;
      for (let i = 0; i < SLOT; i++) slots[slot + i] = old[from + i];
    }
    this.slots = slots;
  }

  /** Sorts a run of ids whose keys agree in their first `depth` bytes. */
  private sort(ids: Int32Array, packed: Float64Array, from: number, to: number, depth: number): void {
    const pool = this.pool.bytes;
    for (let i = from; i < to; i++) {
      const start = this.start(ids[i]) + depth;
      const end = this.end(ids[i]);
      let prefix = 0;
      for (let at = start; at < start + SORT_BYTES; at++) prefix = (prefix << 8) | (at < end ? pool[at] : 0);
      packed[i] = prefix * ID_RANGE + ids[i];
    }
    sortRange(packed, from, to);
    for (let run = from, next = from; run < to; run = next) {
      const prefix = Math.floor(packed[run] / ID_RANGE);
      const base = prefix * ID_RANGE;
      for (; next < to && packed[next] < base + ID_RANGE; next++) ids[next] = packed[next] - base;
      if (next - run > 1 && prefix !== 0) this.sort(ids, packed, run, next, depth + SORT_BYTES);
    }
  }
}

function sortRange(values: Float64Array, from: number, to: number): void {
  if (to - from > SMALL_RUN) {
    values.subarray(from, to).sort();
    return;
  }
  for (let i = from + 1; i < to; i++) {
    const value = values[i];
    let at = i;
    for (; at > from && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
}
