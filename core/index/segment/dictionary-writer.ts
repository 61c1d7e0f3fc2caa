// A dictionary is its terms in byte order, in blocks of BLOCK_TERMS. Everything in a block is a varint or key bytes:
//   the block   where its first term's postings and positions start
//   each term   bytes shared with the key before, bytes that follow, those bytes;
//               documents << 2 | HAS_FORMS | BORROWED; the length of its postings;
//               if BORROWED, where they start among the postings of `words`, else the length of its positions;
//               if HAS_FORMS, their length, then for each: bytes shared with the key, bytes that follow, those bytes
import { ByteWriter } from '../bytes.ts';
import type { DictionaryLayout, SectionWriter } from './layout.ts';

const BLOCK_TERMS = 16;
/** A stem with a single form uses that form's postings. */
export const BORROWED = 1;
/** A stem lists the forms that have it. */
export const HAS_FORMS = 2;
export const FLAG_BITS = 2;

/** Keys numbered from 0, whose bytes lie end to end. */
export interface Keys {
  readonly bytes: Uint8Array;
  start(id: number): number;
  end(id: number): number;
}

function writeKey(out: ByteWriter, keys: Keys, id: number, baseKeys: Keys, base: number): void {
  const { bytes } = keys;
  const start = keys.start(id);
  const end = keys.end(id);
  let shared = 0;
  if (base >= 0) {
    const baseStart = baseKeys.start(base);
    const limit = Math.min(end - start, baseKeys.end(base) - baseStart);
    while (shared < limit && bytes[start + shared] === baseKeys.bytes[baseStart + shared]) shared++;
  }
  out.varint(shared);
  out.varint(end - start - shared);
  out.appendRange(bytes, start + shared, end);
}

/** For each term in order: write its `postings` and `positions`, name its forms, then `add` it. */
export class DictionaryWriter {
  readonly postings: ByteWriter;
  readonly positions: ByteWriter;
  private readonly blocks = new ByteWriter();
  private readonly firstKeys = new ByteWriter();
  private readonly forms = new ByteWriter();
  private starts: number[] = [];
  private count = 0;
  private previous = -1;
  private postingsStart = 0;
  private positionsStart = 0;

  constructor(
    private readonly keys: Keys,
    capacity?: number,
  ) {
    this.postings = new ByteWriter(capacity);
    this.positions = new ByteWriter(capacity);
  }

  addForm(id: number, formKeys: Keys, form: number): void {
    writeKey(this.forms, formKeys, form, this.keys, id);
  }

  add(id: number, documents: number, borrowedStart = -1, borrowedEnd = -1): void {
    const { blocks, forms, keys } = this;
    if (this.count++ % BLOCK_TERMS === 0) {
      this.starts.push(this.firstKeys.length, blocks.length);
      this.firstKeys.appendRange(keys.bytes, keys.start(id), keys.end(id));
      blocks.varint(this.postingsStart);
      blocks.varint(this.positionsStart);
      this.previous = -1;
    }
    writeKey(blocks, keys, id, keys, this.previous);
    const borrowed = borrowedStart >= 0;
    blocks.varint((documents << FLAG_BITS) | (forms.length > 0 ? HAS_FORMS : 0) | (borrowed ? BORROWED : 0));
    blocks.varint(borrowed ? borrowedEnd - borrowedStart : this.postings.length - this.postingsStart);
    blocks.varint(borrowed ? borrowedStart : this.positions.length - this.positionsStart);
    if (forms.length > 0) {
      blocks.varint(forms.length);
      blocks.appendRange(forms.bytes, 0, forms.length);
      forms.length = 0;
    }
    this.previous = id;
    this.postingsStart = this.postings.length;
    this.positionsStart = this.positions.length;
  }

  writeTo(out: SectionWriter): DictionaryLayout {
    return {
      blocks: out.add(this.blocks),
      firstKeys: out.add(this.firstKeys),
      starts: out.add(Int32Array.from([...this.starts, this.firstKeys.length, this.blocks.length])),
      postings: out.add(this.postings),
      positions: out.add(this.positions),
    };
  }

  /** Keeps the buffers for the next segment. */
  clear(): void {
    for (const stream of [this.postings, this.positions, this.blocks, this.firstKeys]) stream.length = 0;
    this.starts = [];
    this.count = this.postingsStart = this.positionsStart = 0;
  }
}
