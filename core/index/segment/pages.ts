import { ByteReader } from '../bytes.ts';
import { DamagedStoreError } from '../errors.ts';
import { type Block, blockFor } from './scratch.ts';

/** A segment is one run of bytes, stored as values that each fill one 4 KiB LMDB page beside its header. */
export const PAGE_BYTES = 4096 - 24;

function pageOf(offset: number): number {
  return (offset / PAGE_BYTES) | 0;
}

/** Gives a page's bytes, which last only until the next call. */
export type PageSource = (page: number) => Buffer;

/** Reads any stretch of one segment. */
export class Pages {
  constructor(
    readonly source: PageSource,
    readonly size: number,
  ) {}

  copyTo(target: Buffer, targetStart: number, start: number, end: number): void {
    for (let from = start; from < end; ) {
      const page = pageOf(from);
      const pageStart = page * PAGE_BYTES;
      const to = Math.min(end, pageStart + PAGE_BYTES);
      const bytes = this.source(page);
      target.set(
        new Uint8Array(bytes.buffer, bytes.byteOffset + from - pageStart, to - from),
        targetStart + from - start,
      );
      from = to;
    }
  }

  /** A copy that is the caller's to keep, aligned for any typed array. */
  read(start: number, end: number): Buffer {
    this.checkRange(start, end);
    const bytes = Buffer.allocUnsafeSlow(end - start);
    this.copyTo(bytes, 0, start, end);
    return bytes;
  }

  checkRange(start: number, end: number): void {
    if (!(start >= 0 && start <= end && end <= this.size))
      throw new DamagedStoreError('a segment points outside itself');
  }
}

const NO_BYTES = Buffer.alloc(0);

/** Reads short stretches in place, fetching a page once for all that lie on it. Any other read from the store ends its use. */
export class PageReader extends ByteReader {
  private page = -1;

  constructor(private readonly pages: Pages) {
    super(NO_BYTES);
  }

  moveTo(start: number, end: number): this {
    const { pages } = this;
    const page = pageOf(start);
    pages.checkRange(start, end);
    if (end <= (page + 1) * PAGE_BYTES) {
      if (page !== this.page) this.bytes = pages.source(page);
      this.page = page;
      this.at = start - page * PAGE_BYTES;
    } else {
      const block = blockFor(end - start);
      this.page = -1;
      this.bytes = block.bytes;
      this.at = block.take(end - start);
      pages.copyTo(block.bytes, this.at, start, end);
    }
    return this;
  }
}

/** A stretch of a segment in scratch memory, whose pages are fetched when they are first needed. */
export class Region {
  readonly block: Block;
  /** Added to an offset in the segment, gives its place in `block`. Alignment to 4 bytes carries over. */
  readonly shift: number;
  private readonly firstPage: number;
  private readonly loadedAt: number;

  constructor(
    private readonly pages: Pages,
    private readonly start: number,
    private readonly end: number,
  ) {
    pages.checkRange(start, end);
    this.firstPage = pageOf(start);
    const pageCount = pageOf(end) - this.firstPage + 1;
    const aligned = start & ~3;
    this.block = blockFor(end - aligned + pageCount);
    this.shift = this.block.take(end - aligned + pageCount) - aligned;
    this.loadedAt = end + this.shift;
    for (let i = 0; i < pageCount; i++) this.block.bytes[this.loadedAt + i] = 0;
  }

  /** Makes the segment's bytes from `from` to `to` readable. */
  need(from: number, to: number): void {
    const { bytes } = this.block;
    const last = pageOf(Math.min(to, this.end) - 1);
    for (let page = pageOf(Math.max(from, this.start)); page <= last; page++) {
      const flag = this.loadedAt + page - this.firstPage;
      if (bytes[flag] !== 0) continue;
      bytes[flag] = 1;
      const start = Math.max(this.start, page * PAGE_BYTES);
      this.pages.copyTo(bytes, start + this.shift, start, Math.min(this.end, (page + 1) * PAGE_BYTES));
    }
  }
}
