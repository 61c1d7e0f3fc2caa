import { crc32, deflateSync } from 'node:zlib';
import type { Mark, PageImage } from '../../api/documents.ts';
import { type Bitmap, PdfPage } from './page.ts';
import { withPdf } from './pdfium.ts';
import { Compounds, repairWords } from './words.ts';

/** Sharp in a preview pane on a dense screen. */
const SCALE = 4;
const LONGEST_SIDE = 1800;

function pngChunk(type: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

export function encodePng({ width, height, pixels }: Bitmap): Buffer {
  // Width, height, 8 bits a channel, RGBA.
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  // Each row starts with a zero, for "no filter".
  const stride = width * 4;
  const rows = Buffer.alloc((stride + 1) * height);
  for (let row = 0; row < height; row++) pixels.copy(rows, row * (stride + 1) + 1, row * stride, (row + 1) * stride);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    pngChunk('IHDR', header),
    pngChunk('IDAT', deflateSync(rows, { level: 3 })),
    pngChunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Marks the text as it was indexed, and traces each mark back through the repairs to the characters on the page. */
function markedBoxes(page: PdfPage, mark: (text: string) => Mark[]): PageImage['boxes'] {
  const raw = page.rawText();
  // For each character of the repaired text, the stretch of `raw` that it came from.
  const origins: Mark[] = [];
  let next = 0;
  const keepUntil = (end: number): void => {
    for (; next < end; next++) origins.push([next, next + 1]);
  };
  const text = repairWords(raw, new Compounds([raw]), (at, from, to) => {
    keepUntil(at);
    next += from;
    for (let count = 0; count < to; count++) origins.push([at, next]);
  });
  keepUntil(raw.length);
  return mark(text).flatMap(([start, end]) => (end > start ? page.boxes(origins[start][0], origins[end - 1][1]) : []));
}

/** A `number` past either end gives the nearest page. */
export function renderPdfPage(
  bytes: Uint8Array,
  number: number,
  mark: (text: string) => Mark[],
): Promise<PageImage | undefined> {
  return withPdf(bytes, (pdfium, document) => {
    const pageCount = pdfium.api.FPDF_GetPageCount(document);
    return PdfPage.use(pdfium, document, Math.max(1, Math.min(number, pageCount)) - 1, (page) => {
      const bitmap = page.render(SCALE, LONGEST_SIDE);
      const url = `data:image/png;base64,${encodePng(bitmap).toString('base64')}`;
      return { url, width: bitmap.width, height: bitmap.height, pageCount, boxes: markedBoxes(page, mark) };
    });
  });
}
