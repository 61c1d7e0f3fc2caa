import { MEGABYTE } from '../../limits.ts';
import { Interpreter } from './content.ts';
import { type Page, PdfFile } from './file.ts';
import { Font } from './font.ts';
import { Unsupported } from './lexer.ts';
import { type Dictionary, expectDictionary } from './objects.ts';

/** Larger files are mostly pictures, and a second copy of them in memory would buy nothing. */
const MAX_FILE_BYTES = 128 * MEGABYTE;

/**
 * A shortcut to the text of ordinary pages. PDFium loads every font's outlines and measures every character, which
 * text does not need and which takes most of a folder's indexing time. This reads only what it can be certain of:
 * for any other page, or any fault, it gives undefined, and PDFium decides.
 */
export class QuickPages {
  readonly #file: PdfFile;
  readonly #pages: Page[];
  readonly #fonts = new Map<Dictionary, Font | undefined>();

  private constructor(bytes: Buffer) {
    this.#file = new PdfFile(bytes);
    this.#pages = this.#file.pages();
  }

  /** `pageCount` is PDFium's; the two have to agree on which page is which. */
  static open(bytes: Buffer, pageCount: number): QuickPages | undefined {
    try {
      const pages = bytes.length <= MAX_FILE_BYTES ? new QuickPages(bytes) : undefined;
      return pages && pages.#pages.length === pageCount ? pages : undefined;
    } catch {
      return undefined;
    }
  }

  /** In the form that PDFium gives it. `index` counts from 0. */
  text(index: number): string | undefined {
    const file = this.#file;
    const { page, resources } = this.#pages[index];
    try {
      const isLink = (annotation: Dictionary): boolean => annotation.get('Subtype') === 'Link';
      if (!file.array(page, 'Annots').every((annotation) => isLink(expectDictionary(file.peek(annotation)))))
        return undefined;
      const interpreter = new Interpreter(file, (font) => this.#font(font));
      interpreter.run(
        file
          .array(page, 'Contents')
          .map((stream) => file.content(stream))
          .join('\n'),
        resources,
      );
      return interpreter.layout.text;
    } catch {
      return undefined;
    }
  }

  #font(dictionary: Dictionary): Font {
    if (!this.#fonts.has(dictionary)) {
      // A font that fails is not tried again on each page.
      this.#fonts.set(dictionary, undefined);
      this.#fonts.set(dictionary, new Font(this.#file, dictionary));
    }
    const font = this.#fonts.get(dictionary);
    if (!font) throw new Unsupported('a font that failed');
    return font;
  }
}
