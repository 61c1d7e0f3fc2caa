import { Ocr } from '../ocr.ts';
import { PdfPage } from '../pdf/page.ts';
import { type Pdfium, withPdf } from '../pdf/pdfium.ts';
import { QuickPages } from '../pdf/quick/pages.ts';
import { Compounds, repairWords } from '../pdf/words.ts';
import { damaged, describeProblem } from '../problems.ts';
import { memorySource, type Source } from '../source.ts';
import { joinSections, oneLine, parseDate } from '../tidy.ts';
import type { Context, Member, Reading } from '../types.ts';

/** A scanned page may still carry a stamp or a page number as real text. */
const STAMP_LENGTH = 50;
const OCR_DOTS_PER_INCH = 300;
const OCR_LONGEST_SIDE = 5000;

/** `D:20260131093000+01'00'`, where all but the year may be missing. */
function parsePdfDate(text: string): number | undefined {
  const parts = text.match(/^(?:D:)?(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:([+-]\d\d)'?(\d\d)?)?/) ?? [];
  const [, year, month = '01', day = '01', hour = '00', minute = '00', second = '00', zone = '+00', rest = '00'] =
    parts;
  return year ? parseDate(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone}:${rest}`) : undefined;
}

function metadata(pdfium: Pdfium, document: number): Reading {
  const field = (name: string): string =>
    pdfium.string((buffer, bytes) => pdfium.api.FPDF_GetMetaText(document, name, buffer, bytes));
  return {
    title: oneLine(field('Title')),
    author: oneLine(field('Author')),
    summary: oneLine(field('Subject')),
    date: parsePdfDate(field('ModDate')) ?? parsePdfDate(field('CreationDate')),
  };
}

/** The files of a portfolio, or an invoice's data. */
function attachments(pdfium: Pdfium, document: number): Member[] {
  const { api } = pdfium;
  return Array.from({ length: api.FPDFDoc_GetAttachmentCount(document) }, (_, index) => {
    const attachment = api.FPDFDoc_GetAttachment(document, index);
    const content = pdfium.withMemory(4, (length) => {
      const size = api.FPDFAttachment_GetFile(attachment, 0, 0, length) ? pdfium.heap.readUInt32LE(length) : 0;
      return pdfium.withMemory(size + 1, (pointer) => {
        api.FPDFAttachment_GetFile(attachment, pointer, size, length);
        return Buffer.from(pdfium.heap.subarray(pointer, pointer + size));
      });
    });
    const path = pdfium.string((buffer, bytes) => api.FPDFAttachment_GetName(attachment, buffer, bytes));
    return { path, size: content.length, open: (name) => memorySource({ name }, content) };
  });
}

function readPages(pdfium: Pdfium, document: number, bytes: Buffer, context: Context, ocr: Ocr | undefined): Reading {
  let needsOcr = false;
  const readPage = (page: PdfPage, form: number): string => {
    let text = page.rawText();
    if (text.trim().length < STAMP_LENGTH && page.looksScanned()) {
      if (ocr) text = ocr.readBitmap(page.render(OCR_DOTS_PER_INCH / 72, OCR_LONGEST_SIDE)).trim() || text;
      else needsOcr = true;
    }
    return [text, ...page.annotations(form)].join('\n');
  };
  const count = pdfium.api.FPDF_GetPageCount(document);
  const quick = QuickPages.open(bytes, count);
  const pages = pdfium.withForm(document, (form) =>
    Array.from({ length: count }, (_, index) => {
      context.heartbeat?.();
      const text = quick?.text(index);
      if (text && text.trim().length >= STAMP_LENGTH) return text;
      return PdfPage.use(pdfium, document, index, (page) => readPage(page, form));
    }),
  );
  const lost = pages.filter((page) => page === undefined).length;
  if (lost === pages.length) throw damaged();
  const texts = pages.map((page) => page ?? '');
  const compounds = new Compounds(texts);
  return {
    text: joinSections(texts.map((text) => repairWords(text, compounds))),
    unit: 'page',
    needsOcr: needsOcr || undefined,
    problem: lost > 0 ? `It is damaged: ${lost} of its ${pages.length} pages could not be read.` : undefined,
  };
}

export async function read(source: Source, context: Context): Promise<Reading> {
  const bytes = await source.bytes();
  let ocr: Ocr | undefined;
  let withoutOcr: Reading = {};
  try {
    ocr = context.ocr && (await Ocr.start(context.ocr.languages, context.heartbeat));
  } catch (error) {
    // A missing language file must not cost the text that needs no OCR.
    withoutOcr = { problem: describeProblem(error), needsOcr: undefined };
  }
  return withPdf(bytes, (pdfium, document) => {
    const members = attachments(pdfium, document);
    for (const { size } of members) context.unpacked(size);
    return {
      ...metadata(pdfium, document),
      ...readPages(pdfium, document, bytes, context, ocr),
      ...withoutOcr,
      members,
    };
  });
}
