import { DamagedStoreError } from '../errors.ts';

/** A segment is one run of bytes, stored as values that each fill one 4 KiB LMDB page beside its header. */
export const PAGE_BYTES = 4096 - 24;

export function pageOf(offset: number): number {
  return (offset / PAGE_BYTES) | 0;
}

/** Gives a page's bytes, which last only until the next call. */
export type PageSource = (page: number) => Buffer;

const BORROWED_BYTES = 32 << 10;
const borrowed = Buffer.allocUnsafeSlow(BORROWED_BYTES);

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

  /** The same, but only until anything else is read from any segment. */
  borrow(start: number, end: number): Buffer {
    if (end - start > BORROWED_BYTES) return this.read(start, end);
    this.checkRange(start, end);
    this.copyTo(borrowed, 0, start, end);
    return borrowed.subarray(0, end - start);
  }

  checkRange(start: number, end: number): void {
    if (!(start >= 0 && start <= end && end <= this.size))
      throw new DamagedStoreError('a segment points outside itself');
  }
}
