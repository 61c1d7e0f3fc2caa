// LMDB copies a value on every read, and Electron allows no buffer over its memory map. A mirror stands in for the
// map: a segment's pages are copied into it when first needed, and queries read them in place.
import { ByteReader } from '../bytes.ts';
import { DamagedStoreError } from '../errors.ts';
import { collectGarbage } from '../garbage.ts';
import { PAGE_BYTES, type Pages, pageOf } from './pages.ts';
import { Block } from './scratch.ts';

/** All mirrors are dropped once they hold this much together, or this long after the first was made. */
const MAX_PAGES = (96 << 20) / PAGE_BYTES;
const LIFETIME_MS = 30_000;
const PAGES_WORTH_COLLECTING = (8 << 20) / PAGE_BYTES;

const mirrors = new Map<Pages, Mirror>();
let loadedPages = 0;
let droppedPages = 0;
let timer: NodeJS.Timeout | undefined;

export function dropMirrors(): void {
  clearTimeout(timer);
  mirrors.clear();
  droppedPages += loadedPages;
  loadedPages = 0;
  if (droppedPages < PAGES_WORTH_COLLECTING) return;
  droppedPages = 0;
  // Nothing else would make V8 free them. By then, the query that is running has let go.
  setTimeout(collectGarbage).unref();
}

/** The start of a segment, at the same offsets. Only the pages that were read take up memory. */
export class Mirror {
  readonly block: Block;
  private readonly loaded: Uint8Array;

  private constructor(
    private readonly pages: Pages,
    private readonly size: number,
  ) {
    pages.checkRange(0, size);
    this.block = new Block(size, true);
    this.loaded = new Uint8Array(pageOf(size) + 1);
  }

  /** Whoever still uses a dropped mirror may go on doing so. */
  static of(pages: Pages, size: number): Mirror {
    if (loadedPages > MAX_PAGES) dropMirrors();
    let mirror = mirrors.get(pages);
    if (mirror) return mirror;
    if (mirrors.size === 0) timer = setTimeout(dropMirrors, LIFETIME_MS).unref();
    mirror = new Mirror(pages, size);
    mirrors.set(pages, mirror);
    return mirror;
  }

  /** Makes the bytes from `from` to `to` readable, and gives where the readable run ends. */
  need(from: number, to: number): number {
    const last = pageOf(to - 1);
    for (let page = pageOf(from); page <= last; page++) if (this.loaded[page] !== 1) this.load(page);
    return (last + 1) * PAGE_BYTES;
  }

  readerAt(from: number, to: number): ByteReader {
    this.need(from, to);
    return new ByteReader(this.block.bytes, from);
  }

  private load(page: number): void {
    const start = page * PAGE_BYTES;
    if (page < 0 || page >= this.loaded.length) throw new DamagedStoreError('a segment points outside itself');
    this.pages.copyTo(this.block.bytes, start, start, Math.min(this.size, start + PAGE_BYTES));
    this.loaded[page] = 1;
    loadedPages++;
  }
}
