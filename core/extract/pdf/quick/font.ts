import { builtInEncoding, certain, glyphText, namedEncoding, type Texts, unicodeMap } from './encodings.ts';
import type { PdfFile } from './file.ts';
import { Unsupported } from './lexer.ts';
import { type Dictionary, expectDictionary, expectNumber } from './objects.ts';

const CODES = 0x10000;

/** What text extraction needs of a font: each code's text and width (ISO 32000, 9.6 and 9.7). */
export class Font {
  readonly codeBytes: 1 | 2;
  readonly #file: PdfFile;
  readonly #font: Dictionary;
  /** In thousandths of the font's size. */
  readonly #widths: number[] = [];
  readonly #defaultWidth: number;
  readonly #mapped: Texts;
  #encoded: Texts | undefined;
  readonly #checked: Texts = [];

  constructor(file: PdfFile, font: Dictionary) {
    this.#file = file;
    this.#font = font;
    const kind = file.get(font, 'Subtype');
    this.codeBytes = kind === 'Type0' ? 2 : 1;
    if (kind === 'Type0' && file.get(font, 'Encoding') === 'Identity-H') {
      const glyphs = expectDictionary(file.resolve(file.array(font, 'DescendantFonts')[0]));
      this.#defaultWidth = expectNumber(file.get(glyphs, 'DW') ?? 1000);
      this.#readWidthRuns(glyphs);
    } else if ((kind === 'Type1' || kind === 'TrueType') && font.has('Widths')) {
      const first = expectNumber(file.get(font, 'FirstChar'));
      this.#defaultWidth = 0;
      for (const [index, width] of file.array(font, 'Widths').entries())
        this.#widths[first + index] = expectNumber(file.resolve(width));
    } else throw new Unsupported('a font without widths');
    const map = file.dictionary(font, 'ToUnicode');
    this.#mapped = map ? unicodeMap(file.content(map)) : [];
    file.spend(this.#mapped.length);
  }

  width(code: number): number {
    return (this.#widths[code] ?? this.#defaultWidth) / 1000;
  }

  text(code: number): string {
    return this.#checked[code] ?? this.#lookUp(code);
  }

  #lookUp(code: number): string {
    let text = this.#mapped[code];
    if (text === undefined && this.codeBytes === 1) {
      this.#encoded ??= this.#readEncoding();
      text = this.#encoded[code];
    }
    this.#checked[code] = certain(text);
    return this.#checked[code];
  }

  /** Runs are `first [width ...]` or `first last width`. */
  #readWidthRuns(glyphs: Dictionary): void {
    const file = this.#file;
    const runs = file.array(glyphs, 'W').map((item) => file.resolve(item));
    for (let at = 0; at < runs.length; ) {
      const first = expectNumber(runs[at++]);
      const second = runs[at++];
      const last = Math.min(CODES, Array.isArray(second) ? first + second.length - 1 : expectNumber(second));
      const shared = Array.isArray(second) ? undefined : runs[at++];
      file.spend(Math.abs(last - first));
      for (let code = first; code <= last; code++) {
        this.#widths[code] = expectNumber(Array.isArray(second) ? second[code - first] : shared);
      }
    }
  }

  #readEncoding(): Texts {
    const file = this.#file;
    const changes = file.dictionary(this.#font, 'Encoding');
    const base = file.get(changes ?? this.#font, changes ? 'BaseEncoding' : 'Encoding');
    const program = file.dictionary(file.dictionary(this.#font, 'FontDescriptor'), 'FontFile');
    const texts =
      typeof base === 'string' ? namedEncoding(base) : program ? builtInEncoding(file.content(program)) : [];
    let code = 0;
    for (const item of changes ? file.array(changes, 'Differences') : []) {
      if (typeof item === 'string') texts[code++] = glyphText(item);
      else code = expectNumber(item);
    }
    return texts;
  }
}
