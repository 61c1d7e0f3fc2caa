import { ByteReader } from '../bytes.ts';
import { DamagedStoreError } from '../errors.ts';
import type { Span } from './layout.ts';
import { Block, blockFor } from './scratch.ts';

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
    private readonly source: PageSource,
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
    allocate: (size: number) => Block = blockFor,
  ) {
    pages.checkRange(start, end);
    this.firstPage = pageOf(start);
    const pageCount = pageOf(end) - this.firstPage + 1;
    const aligned = start & ~3;
    this.block = allocate(end - aligned + pageCount);
    this.shift = this.block.take(end - aligned + pageCount) - aligned;
    this.loadedAt = end + this.shift;
    for (let i = 0; i < pageCount; i++) this.block.bytes[this.loadedAt + i] = 0;
  }

  /** Makes the segment's bytes from `from` to `to` readable, and gives where the readable run ends. */
  need(from: number, to: number): number {
    const { bytes } = this.block;
    const last = pageOf(Math.min(to, this.end) - 1);
    for (let page = pageOf(Math.max(from, this.start)); page <= last; page++) {
      if (bytes[this.loadedAt + page - this.firstPage] === 0) this.load(page);
    }
    return (last + 1) * PAGE_BYTES;
  }

  readerAt(from: number, to: number): ByteReader {
    this.need(from, to);
    return new ByteReader(this.block.bytes, from + this.shift);
  }

  private load(page: number): void {
    const { bytes } = this.block;
    const start = Math.max(this.start, page * PAGE_BYTES);
    this.pages.copyTo(bytes, start + this.shift, start, Math.min(this.end, (page + 1) * PAGE_BYTES));
    bytes[this.loadedAt + page - this.firstPage] = 1;
  }
}

/** A section that every query dips into. The pages that were read stay until the collector wants the memory. */
export class KeptSection {
  private kept?: WeakRef<Region>;

  constructor(
    private readonly pages: Pages,
    private readonly span: Span,
  ) {}

  get region(): Region {
    let region = this.kept?.deref();
    if (!region) {
      region = new Region(this.pages, this.span[0], this.span[1], (size) => new Block(size));
      this.kept = new WeakRef(region);
    }
    return region;
  }
}
