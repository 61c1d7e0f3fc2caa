import { BATCH_SHIFT } from '../../text/tokenizer.ts';
import { ByteWriter, IntList } from '../bytes.ts';
import type { Keys } from '../segment/dictionary-writer.ts';
import { KEY_FIELDS } from './token-row.ts';

/**
 * A key's row starts with its bytes, padded with zeros, as four integers. In a key that is too long for that, the
 * last is LONG and a hash of the rest. The table's owner may have more fields after them.
 */

const INLINE_BYTES = KEY_FIELDS * 4 - 1;
const UNHASHED_BYTES = (KEY_FIELDS - 1) * 4;
/** A key this short has a zero in its third integer, and so is told by three. */
const QUICK_BYTES = UNHASHED_BYTES - 1;
const LONG = 1 << 31;
const FIRST_SLOTS = 1 << 10;
const SLOTS_PER_KEY = 3;
/** For each length up to 16, what to keep of the four integers. */
const MASKS = Int32Array.from(
  { length: 17 * 4 },
  (_, at) => 256 ** Math.max(0, Math.min(4, (at >> 2) - (at & 3) * 4)) - 1,
);

/** The keys of one batch of tokens. */
const sought = new Int32Array(KEY_FIELDS << BATCH_SHIFT);

/** A key's start must be followed by this many readable bytes. */
export const PADDING = KEY_FIELDS * 4;

/** Sorting takes three key bytes at a time, above the id, in one double. */
const ID_RANGE = 2 ** 28;
const SORT_BYTES = 3;
const SMALL_RUN = 12;

/** Only its high bits are well mixed, so a slot is found by a shift. */
function hashOf(a: number, b: number, c: number): number {
  return (Math.imul(a, 0x2f0b4c47) + Math.imul(b ^ (a >>> 15), 0x25ebca6b) + Math.imul(c ^ (b >>> 15), 0x3c6ef373)) | 0;
}

/** Leaves `c` as it is for a key that ends there. */
function folded(c: number, d: number): number {
  return c ^ Math.imul(d ^ (d >>> 15), 0x1b873593);
}

/**
 * Numbers distinct byte strings in the order it meets them. Common words come first, so their rows lie together,
 * and most are matched from the row alone.
 */
export class ByteTable implements Keys {
  size = 0;
  /** Replaced as the table grows. The owner's fields are not cleared. */
  rows: Int32Array;
  /** Open addressing: each is a key's id + 1, or 0. */
  private slots = new Int32Array(FIRST_SLOTS);

  private readonly pool = new ByteWriter();
  private readonly starts = new IntList();

  private readonly text = new ByteWriter();
  private textView = new DataView(this.text.bytes.buffer);

  /** A row has `1 << rowShift` fields. */
  constructor(private readonly rowShift = 2) {
    this.rows = new Int32Array(FIRST_SLOTS << rowShift);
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
    return this.pool.bytes.toString(undefined, this.start(id), this.end(id));
  }

  /** `view` is over the same memory as `bytes`. A new key gets the id `size` had. */
  intern(bytes: Uint8Array, view: DataView, start: number, length: number): number {
    const masks = Math.min(length, PADDING) << 2;
    const a = view.getInt32(start, true) & MASKS[masks];
    const b = view.getInt32(start + 4, true) & MASKS[masks + 1];
    const c = view.getInt32(start + 8, true) & MASKS[masks + 2];
    let d = view.getInt32(start + 12, true) & MASKS[masks + 3];
    if (length > INLINE_BYTES) {
      for (let i = PADDING; i < length; i++) d = Math.imul(d ^ (d >>> 15) ^ bytes[start + i], 0x01000193);
      d |= LONG;
    }
    const { slots, rows, rowShift } = this;
    const mask = slots.length - 1;
    let slot = hashOf(a, b, folded(c, d)) >>> Math.clz32(mask);
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const id = slots[slot] - 1;
      const row = id << rowShift;
      if (((rows[row] ^ a) | (rows[row + 1] ^ b) | (rows[row + 2] ^ c) | (rows[row + 3] ^ d)) !== 0) continue;
      if (length <= INLINE_BYTES || this.restEquals(id, bytes, start, length)) return id;
    }
    const row = this.size << rowShift;
    slots[slot] = this.size + 1;
    rows[row] = a;
    rows[row + 1] = b;
    rows[row + 2] = c;
    rows[row + 3] = d;
    return this.append(bytes, start, length);
  }

  /**
   * Writes the id of each short key that is in its first slot, and -1 for the others, which need `intern`. Waiting
   * for memory is most of the cost, and short loops with no branches let the processor wait for many keys at once.
   */
  findQuickly(view: DataView, bounds: Int32Array, count: number, ids: Int32Array): void {
    const { slots, rows, rowShift } = this;
    const shift = Math.clz32(slots.length - 1);
    const masks = MASKS;
    const keys = sought;
    for (let i = 0; i < count; i++) {
      const start = bounds[i << 1];
      const length = (bounds[(i << 1) | 1] - start) | 0;
      const mask = (length & INLINE_BYTES) << 2;
      const c = view.getInt32((start + 8) | 0, true) & masks[mask | 2];
      const b = view.getInt32((start + 4) | 0, true) & masks[mask | 1];
      const a = view.getInt32(start, true) & masks[mask];
      // All ones for a key that is too long. They are not UTF-8, so no row has them.
      keys[(i << 2) | 2] = c | ((QUICK_BYTES - length) >> 31);
      keys[(i << 2) | 1] = b;
      keys[i << 2] = a;
      ids[i] = hashOf(a, b, c) >>> shift;
    }
    for (let i = 0; i < count; i++) ids[i] = (slots[ids[i]] - 1) | 0;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      const row = (id & ~(id >> 31)) << rowShift;
      const key = i << 2;
      const difference = (rows[row | 2] ^ keys[key | 2]) | (rows[row | 1] ^ keys[key | 1]) | (rows[row] ^ keys[key]);
      ids[i] = id | ((difference | (0 - difference)) >> 31);
    }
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
    // One segment with many words must not spread the next ones' slots over more memory than they need.
    if (this.slots.length > Math.max(FIRST_SLOTS, this.size * SLOTS_PER_KEY * 2))
      this.slots = new Int32Array(this.slots.length / 2);
    else this.slots.fill(0);
    this.size = this.pool.length = 0;
    this.starts.length = 1;
  }

  private restEquals(id: number, bytes: Uint8Array, start: number, length: number): boolean {
    const pool = this.pool.bytes;
    const own = this.start(id);
    for (let i = UNHASHED_BYTES; i < length; i++) if (pool[own + i] !== bytes[start + i]) return false;
    return this.end(id) - own === length;
  }

  private append(bytes: Uint8Array, start: number, length: number): number {
    this.pool.appendRange(bytes, start, start + length);
    this.starts.push(this.pool.length);
    if (++this.size * SLOTS_PER_KEY > this.slots.length) this.spread();
    if (this.size << this.rowShift === this.rows.length) {
      const larger = new Int32Array(this.rows.length * 2);
      larger.set(this.rows);
      this.rows = larger;
    }
    return this.size - 1;
  }

  private spread(): void {
    const { rows, rowShift } = this;
    const slots = new Int32Array(this.slots.length * 2);
    const mask = slots.length - 1;
    for (let id = 0; id < this.size; id++) {
      const row = id << rowShift;
      let slot = hashOf(rows[row], rows[row + 1], folded(rows[row + 2], rows[row + 3])) >>> Math.clz32(mask);
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = id + 1;
    }
    this.slots = slots;
  }

  /** Apart from `sort`, so that V8 does not optimise that in the middle of this loop and then throw the code away. */
  private pack(ids: Int32Array, packed: Float64Array, from: number, to: number, depth: number): void {
    const pool = this.pool.bytes;
    for (let i = from; i < to; i++) {
      const start = this.start(ids[i]) + depth;
      const end = this.end(ids[i]);
      let prefix = 0;
      for (let at = start; at < start + SORT_BYTES; at++) prefix = (prefix << 8) | (at < end ? pool[at] : 0);
      packed[i] = prefix * ID_RANGE + ids[i];
    }
  }

  /** Sorts a run of ids whose keys agree in their first `depth` bytes. */
  private sort(ids: Int32Array, packed: Float64Array, from: number, to: number, depth: number): void {
    this.pack(ids, packed, from, to, depth);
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
