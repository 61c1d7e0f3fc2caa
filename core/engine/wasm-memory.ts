import { collectGarbage } from '../index/garbage.ts';

/** In WebAssembly's pages of 64 KB: 256 MB. */
const PAGES_BETWEEN_COLLECTIONS = 4096;

/**
 * For a thread that runs PDFium or Tesseract. Each is built to stop at 2 GB, and a swollen instance is let go. But V8
 * does not count that memory, so nothing would free it before the next file swells another.
 */
export function freeWasmMemoryAsItGrows(): void {
  const { prototype } = WebAssembly.Memory;
  const { grow } = prototype;
  let grown = 0;
  prototype.grow = function (pages: number): number {
    grown += pages;
    if (grown >= PAGES_BETWEEN_COLLECTIONS) {
      grown = 0;
      collectGarbage();
    }
    return grow.call(this, pages);
  };
}
