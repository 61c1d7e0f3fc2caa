import type { PageImage } from '../../api/documents.ts';
import { damaged } from '../problems.ts';
import type { Pdfium } from './pdfium.ts';

const Annotation = { link: 2, popup: 16, widget: 20 } as const;
const PageObject = { path: 2, image: 3, form: 5 } as const;
const RenderFlag = { annotations: 0x1, rgbOrder: 0x10 } as const;
const WHITE = 0xffffffff;
/** A scan fills most of its page, and seldom less than this. */
const SCAN_SHARE = 0.25;
/** A page that has no text and this many shapes has had its letters turned into outlines. */
const OUTLINED_TEXT_PATHS = 200;
/** Boxes are measured on a device of this many points a side, since PDFium answers in whole ones. */
const DEVICE_SIZE = 100_000;

export interface Bitmap {
  width: number;
  height: number;
  /** Red, green, blue and alpha. */
  pixels: Buffer;
}

export class PdfPage {
  readonly #pdfium: Pdfium;
  readonly #page: number;
  readonly #text: number;

  private constructor(pdfium: Pdfium, page: number) {
    this.#pdfium = pdfium;
    this.#page = page;
    this.#text = pdfium.api.FPDFText_LoadPage(page);
  }

  /** Undefined where the page cannot be loaded. `index` counts from 0. */
  static use<Result>(
    pdfium: Pdfium,
    document: number,
    index: number,
    use: (page: PdfPage) => Result,
  ): Result | undefined {
    const handle = pdfium.api.FPDF_LoadPage(document, index);
    if (!handle) return undefined;
    const page = new PdfPage(pdfium, handle);
    try {
      return use(page);
    } finally {
      pdfium.api.FPDFText_ClosePage(page.#text);
      pdfium.api.FPDF_ClosePage(handle);
    }
  }

  get size(): { width: number; height: number } {
    const { api } = this.#pdfium;
    return { width: api.FPDF_GetPageWidthF(this.#page), height: api.FPDF_GetPageHeightF(this.#page) };
  }

  /** As PDFium gives it; `boxes` takes positions in this. */
  rawText(): string {
    const pdfium = this.#pdfium;
    const count = pdfium.api.FPDFText_CountChars(this.#text);
    if (count <= 0) return '';
    return pdfium.withMemory(count * 4 + 2, (pointer) => {
      const written = pdfium.api.FPDFText_GetText(this.#text, 0, count, pointer);
      return pdfium.heap.toString('utf16le', pointer, pointer + Math.max(0, written - 1) * 2);
    });
  }

  /** Comments, and what was typed into the document's `form`. */
  annotations(form: number): string[] {
    const pdfium = this.#pdfium;
    const { api } = pdfium;
    const texts = new Set<string>();
    for (let index = 0, count = api.FPDFPage_GetAnnotCount(this.#page); index < count; index++) {
      const annotation = api.FPDFPage_GetAnnot(this.#page, index);
      const kind = api.FPDFAnnot_GetSubtype(annotation);
      if (kind !== Annotation.link && kind !== Annotation.popup) {
        const key = kind === Annotation.widget ? 'V' : 'Contents';
        texts.add(pdfium.string((buffer, bytes) => api.FPDFAnnot_GetStringValue(annotation, key, buffer, bytes)));
      }
      // A field's value may lie with the field, and not with the widget that shows it.
      if (kind === Annotation.widget)
        texts.add(pdfium.string((buffer, bytes) => api.FPDFAnnot_GetFormFieldValue(form, annotation, buffer, bytes)));
      api.FPDFPage_CloseAnnot(annotation);
    }
    // The value of every box that was left unticked.
    return [...texts].filter((text) => text && text !== 'Off');
  }

  /** Whether it shows something that could be a picture of text. A blank page does not. */
  looksScanned(): boolean {
    const pdfium = this.#pdfium;
    const { api } = pdfium;
    let pictureArea = 0;
    let paths = 0;
    const holdsPicture = (object: number, depth: number): boolean => {
      const type = api.FPDFPageObj_GetType(object);
      if (type === PageObject.path) paths++;
      if (type !== PageObject.form || depth > 8) return type === PageObject.image;
      const inner = Array.from({ length: api.FPDFFormObj_CountObjects(object) }, (_, index) =>
        api.FPDFFormObj_GetObject(object, index),
      );
      return inner.some((child) => holdsPicture(child, depth + 1));
    };
    pdfium.withMemory(16, (at) => {
      for (let index = 0, count = api.FPDFPage_CountObjects(this.#page); index < count; index++) {
        const object = api.FPDFPage_GetObject(this.#page, index);
        if (!holdsPicture(object, 0) || !api.FPDFPageObj_GetBounds(object, at, at + 4, at + 8, at + 12)) continue;
        const [left, bottom, right, top] = [0, 4, 8, 12].map((offset) => pdfium.heap.readFloatLE(at + offset));
        pictureArea += (right - left) * (top - bottom);
      }
    });
    const { width, height } = this.size;
    return pictureArea >= SCAN_SHARE * width * height || paths >= OUTLINED_TEXT_PATHS;
  }

  /** Where a stretch of `rawText` shows, as fractions of the page's size. */
  boxes(start: number, end: number): PageImage['boxes'] {
    const pdfium = this.#pdfium;
    const { api } = pdfium;
    const first = api.FPDFText_GetCharIndexFromTextIndex(this.#text, start);
    const last = api.FPDFText_GetCharIndexFromTextIndex(this.#text, end - 1);
    const count = first < 0 || last < first ? 0 : api.FPDFText_CountRects(this.#text, first, last - first + 1);
    return pdfium.withMemory(40, (at) => {
      // Going through the device takes the page's rotation and crop box into account.
      const corner = (offset: number): number[] => {
        const [x, y] = [0, 8].map((part) => pdfium.heap.readDoubleLE(at + offset + part));
        api.FPDF_PageToDevice(this.#page, 0, 0, DEVICE_SIZE, DEVICE_SIZE, 0, x, y, at + 32, at + 36);
        return [32, 36].map((part) => pdfium.heap.readInt32LE(at + part) / DEVICE_SIZE);
      };
      return Array.from({ length: count }, (_, index) => {
        api.FPDFText_GetRect(this.#text, index, at, at + 8, at + 16, at + 24);
        const [[x1, y1], [x2, y2]] = [corner(0), corner(16)];
        return { x: Math.min(x1, x2), y: Math.min(y1, y2), width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) };
      });
    });
  }

  /** At `scale` pixels a point, or smaller if that would make a side longer than `longestSide`. */
  render(scale: number, longestSide: number): Bitmap {
    const pdfium = this.#pdfium;
    const { api } = pdfium;
    const { size } = this;
    const fitted = Math.min(scale, longestSide / Math.max(size.width, size.height));
    const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side * fitted)));
    const bitmap = api.FPDFBitmap_Create(width, height, 1);
    if (!bitmap) throw damaged();
    try {
      api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
      api.FPDF_RenderPageBitmap(
        bitmap,
        this.#page,
        0,
        0,
        width,
        height,
        0,
        RenderFlag.annotations | RenderFlag.rgbOrder,
      );
      const start = api.FPDFBitmap_GetBuffer(bitmap);
      return { width, height, pixels: Buffer.from(pdfium.heap.subarray(start, start + width * height * 4)) };
    } finally {
      api.FPDFBitmap_Destroy(bitmap);
    }
  }
}
