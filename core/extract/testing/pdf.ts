import { deflateSync } from 'node:zlib';
import { PdfPage } from '../pdf/page.ts';
import { withPdf } from '../pdf/pdfium.ts';

export function stream(content, entries = '') {
  return `<< /Length ${content.length} ${entries} >>\nstream\n${content}\nendstream`;
}

const WIDTHS = `/FirstChar 0 /LastChar 255 /Widths [${'600 '.repeat(256)}]`;

export function font(entries = '/Encoding /WinAnsiEncoding') {
  return `<< /Type /Font /Subtype /Type1 /BaseFont /Courier ${WIDTHS} ${entries} >>`;
}

/** Operators that draw these lines in the font F, 12 points high, from the top left. */
export function lines(...texts) {
  return `BT /F 12 Tf 14 TL 72 700 Td ${texts.map((text) => `(${text}) Tj T*`).join(' ')} ET`;
}

/**
 * A PDF of Letter pages, each a content string or `{ content, entries }`.
 * `objects` are numbered from 4, and the first is the font F.
 */
export function pdfOf(pages, { objects = [font()], resources = '', info = '', catalog = '' } = {}) {
  const first = 4 + objects.length;
  const all = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${first + index * 2} 0 R`).join(' ')}]
      /MediaBox [0 0 612 792] /Resources << /Font << /F 4 0 R >> ${resources} >> >>`,
    `<< ${info} >>`,
    ...objects,
    ...pages.flatMap((page, index) => [
      `<< /Type /Page /Parent 2 0 R /Contents ${first + index * 2 + 1} 0 R ${page.entries ?? ''} >>`,
      stream(page.content ?? page),
    ]),
  ];
  let file = '%PDF-1.7\n';
  let table = `xref\n0 ${all.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of all.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${all.length + 1} /Root 1 0 R /Info 3 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, 'latin1');
}

export function bitmapOf(text) {
  return withPdf(pdfOf([{ content: lines(text), entries: '/MediaBox [40 660 400 740]' }]), (pdfium, document) =>
    PdfPage.use(pdfium, document, 0, (page) => page.render(3, 2000)),
  );
}

/** A PDF of `before`, then a page that is only a picture of `text`. */
export async function scanOf(text, before = []) {
  const { width, height, pixels } = await bitmapOf(text);
  const grey = deflateSync(pixels.filter((_, at) => at % 4 === 0)).toString('latin1');
  const picture = `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /FlateDecode`;
  const page = { content: 'q 360 0 0 80 0 0 cm /Scan Do Q', entries: '/MediaBox [0 0 360 80]' };
  return pdfOf([...before, page], {
    objects: [font(), stream(grey, picture)],
    resources: '/XObject << /Scan 5 0 R >>',
  });
}
