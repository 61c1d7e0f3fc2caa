// The documents' texts lie end to end in one stream, packed in blocks. A block ends at a checkpoint, so that a snippet
// seldom opens more than one.
import { brotliCompressSync, brotliDecompressSync, constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { ByteWriter, SEGMENT_CAPACITY } from '../bytes.ts';
import { DamagedStoreError } from '../errors.ts';
import type { Column, ColumnWriter } from './columns.ts';
import type { ColumnName } from './layout.ts';
import type { Pages } from './pages.ts';

const MAX_BLOCK_BYTES = 64 << 10;
const BROTLI = { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 16 };

/** With codes of its own a small block would be a sixth smaller, but would take half as long again to open. */
const DEFLATE = { chunkSize: 4000, level: 5, windowBits: 13, memLevel: 5, strategy: constants.Z_FIXED };

/** Packs four times as fast, for what comes in bulk: source code, records and crawled pages. */
export const QUICK_TO_PACK = 0;
/** Opens several times as fast, for all other text. */
export const QUICK_TO_OPEN = 1;
export type Packing = typeof QUICK_TO_PACK | typeof QUICK_TO_OPEN;

const PACKINGS = [
  {
    leastBytes: 32 << 10,
    pack: (bytes: Buffer): Buffer => brotliCompressSync(bytes, { chunkSize: 16 << 10, params: BROTLI }),
    unpack: brotliDecompressSync,
  },
  {
    leastBytes: 2 << 10,
    pack: (bytes: Buffer): Buffer => deflateRawSync(bytes, DEFLATE),
    unpack: inflateRawSync,
  },
];

type BlockColumns<Values> = Record<Extract<ColumnName, `block${string}`>, Values>;

export class TextWriter {
  readonly out = new ByteWriter(SEGMENT_CAPACITY * 2);
  /** Before packing. */
  length = 0;
  private readonly block = Buffer.allocUnsafeSlow(MAX_BLOCK_BYTES);
  private used = 0;
  private packing: Packing = QUICK_TO_PACK;

  constructor(private readonly columns: BlockColumns<ColumnWriter>) {}

  /** Adds bytes that should stay in one block. */
  append(bytes: Buffer, start: number, end: number, packing: Packing): void {
    if (this.used >= Math.min(PACKINGS[packing].leastBytes, PACKINGS[this.packing].leastBytes)) this.endBlock();
    for (let from = start; from < end; ) {
      if (this.used === 0) this.packing = packing;
      const copied = bytes.copy(this.block, this.used, from, end);
      from += copied;
      this.used += copied;
      this.length += copied;
      if (this.used === MAX_BLOCK_BYTES) this.endBlock();
    }
  }

  endBlock(): void {
    if (this.used === 0) return;
    const { columns, out, packing } = this;
    out.append(PACKINGS[packing].pack(this.block.subarray(0, this.used)));
    columns.blockPacking.push(packing);
    columns.blockTextEnd.push(this.length);
    columns.blockEnd.push(out.length);
    this.used = 0;
  }

  clear(): void {
    this.out.length = this.length = 0;
  }
}

/** The least that zlib takes. With room to spare, it gives its output in one piece. */
const SPARE_BYTES = 64;

function startOf(ends: Column, block: number): number {
  return block === 0 ? 0 : ends.get(block - 1);
}

export class StoredText {
  /** Neighbouring documents share blocks, so reading them in order opens each block once. */
  private static last: { owner: StoredText; index: number; bytes: Buffer } | undefined;

  constructor(
    private readonly pages: Pages,
    private readonly start: number,
    private readonly columns: BlockColumns<Column>,
  ) {}

  read(from: number, to: number): Buffer {
    const ends = this.columns.blockTextEnd;
    const pieces: Buffer[] = [];
    for (let at = from, index = ends.firstAtLeast(from + 1); at < to; index++) {
      const offset = at - startOf(ends, index);
      const piece = this.block(index).subarray(offset, offset + to - at);
      if (piece.length === 0) throw new DamagedStoreError('a text is cut short');
      pieces.push(piece);
      at += piece.length;
    }
    return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
  }

  private block(index: number): Buffer {
    const { last } = StoredText;
    if (last?.owner === this && last.index === index) return last.bytes;
    const { blockPacking, blockTextEnd, blockEnd } = this.columns;
    const size = Math.min(blockTextEnd.get(index) - startOf(blockTextEnd, index), MAX_BLOCK_BYTES);
    const packing = PACKINGS[blockPacking.get(index)];
    const packed = this.pages.borrow(this.start + startOf(blockEnd, index), this.start + blockEnd.get(index));
    try {
      const bytes = packing.unpack(packed, { chunkSize: size + SPARE_BYTES, maxOutputLength: size });
      StoredText.last = { owner: this, index, bytes };
    } catch {
      throw new DamagedStoreError('a text cannot be unpacked');
    }
    return StoredText.last.bytes;
  }
}
