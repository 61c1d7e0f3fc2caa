// The documents' texts lie end to end in one stream, compressed in blocks, so that a snippet opens only one or two.
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { ByteWriter, SEGMENT_CAPACITY } from '../bytes.ts';
import { DamagedStoreError } from '../errors.ts';
import type { Column } from './columns.ts';
import type { Pages } from './pages.ts';

const BLOCK_BYTES = 32 << 10;
const COMPRESSION = {
  chunkSize: BLOCK_BYTES / 2,
  params: { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 16 },
};
const DECOMPRESSION = { chunkSize: BLOCK_BYTES + 64, maxOutputLength: BLOCK_BYTES };

export class TextWriter {
  readonly out = new ByteWriter(SEGMENT_CAPACITY * 2);
  blockStarts: number[] = [0];
  /** Before compression. */
  length = 0;
  private readonly block = Buffer.allocUnsafeSlow(BLOCK_BYTES);

  append(bytes: Buffer, end: number): void {
    for (let from = 0; from < end; ) {
      const copied = bytes.copy(this.block, this.length % BLOCK_BYTES, from, end);
      from += copied;
      this.length += copied;
      if (this.length % BLOCK_BYTES === 0) this.compress(BLOCK_BYTES);
    }
  }

  finish(): void {
    if (this.length % BLOCK_BYTES > 0) this.compress(this.length % BLOCK_BYTES);
  }

  clear(): void {
    this.out.length = this.length = 0;
    this.blockStarts = [0];
  }

  private compress(size: number): void {
    this.out.append(brotliCompressSync(this.block.subarray(0, size), COMPRESSION));
    this.blockStarts.push(this.out.length);
  }
}

export class StoredText {
  /** Neighbouring documents share blocks, so reading them in order opens each block once. */
  private static last: { owner: StoredText; index: number; bytes: Buffer } | undefined;

  constructor(
    private readonly pages: Pages,
    private readonly start: number,
    private readonly blockStarts: Column,
  ) {}

  read(from: number, to: number): Buffer {
    const pieces: Buffer[] = [];
    for (let at = from; at < to; ) {
      const offset = at % BLOCK_BYTES;
      const piece = this.block((at - offset) / BLOCK_BYTES).subarray(offset, offset + to - at);
      if (piece.length === 0) throw new DamagedStoreError('a text is cut short');
      pieces.push(piece);
      at += piece.length;
    }
    return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
  }

  private block(index: number): Buffer {
    const { last } = StoredText;
    if (last?.owner === this && last.index === index) return last.bytes;
    const packed = this.pages.read(
      this.start + this.blockStarts.get(index),
      this.start + this.blockStarts.get(index + 1),
    );
    try {
      StoredText.last = { owner: this, index, bytes: brotliDecompressSync(packed, DECOMPRESSION) };
    } catch {
      throw new DamagedStoreError('a text cannot be unpacked');
    }
    return StoredText.last.bytes;
  }
}
