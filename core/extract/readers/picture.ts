import { Ocr } from '../ocr.ts';
import { measurePicture } from '../pictures.ts';
import type { Source } from '../source.ts';
import { joinSections } from '../tidy.ts';
import type { Context, Reading } from '../types.ts';

/** No word is legible in less, and icons are many. */
const LEAST_SIDE = 20;

/**
 * Tesseract reads a TIFF's first page only, so the header is pointed at each in turn.
 *
 *   header: byte order u16, 42 u16, first page u32      page: count u16, count x 12 bytes, next page u32
 */
function* tiffPages(original: Buffer): Iterable<Buffer> {
  const bytes = Buffer.from(original);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = bytes[0] === 0x49;
  const offsets = new Set([view.getUint32(4, littleEndian)]);
  for (const offset of offsets) {
    view.setUint32(4, offset, littleEndian);
    measurePicture(bytes);
    yield bytes;
    const next = view.getUint32(offset + 2 + 12 * view.getUint16(offset, littleEndian), littleEndian);
    if (next) offsets.add(next);
  }
}

export async function read(source: Source, context: Context): Promise<Reading> {
  const bytes = await source.bytes();
  const { format, width, height, orientation } = measurePicture(bytes);
  if (Math.min(width, height) < LEAST_SIDE) return {};
  const ocr = await Ocr.start(context.ocr?.languages ?? [], context.heartbeat);
  const pages = Array.from(format === 'tiff' ? tiffPages(bytes) : [bytes], (page) =>
    ocr.readPicture(page, orientation),
  );
  return { text: joinSections(pages), unit: pages.length > 1 ? 'page' : undefined };
}
