import { Trait } from './elements.ts';

interface Line {
  text: string;
  /** The traits of the elements around it. */
  within: number;
  hasLink: boolean;
  /** Links, and nothing but separators between them. */
  onlyLinks: boolean;
}

/** Whatever is not a single plain space already. */
const LOOSE_SPACE = /[\t\n\f\r\xa0][ \t\n\f\r\xa0]*| [ \t\n\f\r\xa0]+/g;
const WORD = /[\p{L}\p{N}]/u;
/** Navigation comes in short lines; a longer one is prose in a `<nav>` that was left open. */
const PROSE_LENGTH = 160;
/** Room for "Previous, Up", the title of a chapter, and "Next". */
const MENU_LENGTH = 80;

/** Where a page came from decides what is left out. A site's footer is on all its pages; a file's may be its own. */
export type Origin = 'site' | 'file' | 'embedded';

function lengthOf(lines: Line[]): number {
  return lines.reduce((sum, line) => sum + line.text.length, 0);
}

export function collapseSpace(text: string): string {
  return text.trim().replace(LOOSE_SPACE, ' ');
}

/** Gathers a page's text a line at a time, and at the end tells content from navigation. */
export class Lines {
  readonly #lines: Line[] = [];
  #text = '';
  #hasLink = false;
  #hasProse = false;
  #hasContent = false;

  get isBlank(): boolean {
    return this.#text === '';
  }

  add(text: string, inLink: boolean): void {
    this.#text += text;
    if (inLink) this.#hasLink = true;
    else this.#hasProse ||= WORD.test(text);
  }

  end(within: number): void {
    if (this.#text === '') return;
    const text = within & Trait.preformatted ? this.#text.replace(/^\n+/, '').trimEnd() : collapseSpace(this.#text);
    if (text) {
      this.#lines.push({ text, within, hasLink: this.#hasLink, onlyLinks: this.#hasLink && !this.#hasProse });
      if (within & Trait.content) this.#hasContent = true;
    }
    this.#text = '';
    this.#hasLink = this.#hasProse = false;
  }

  #withoutNavigation(fromSite: boolean): Line[] {
    const repeated = Trait.navigation | (fromSite ? Trait.footer : 0);
    // A "margin" that holds most of the text is a wrapper with a misleading class.
    const margins = this.#lines.filter((line) => line.within & Trait.margin);
    const trustsMargins = fromSite && lengthOf(margins) < lengthOf(this.#lines) / 2;
    return this.#lines.filter(({ text, within, hasLink, onlyLinks }) => {
      if (within & repeated) return !onlyLinks && text.length >= PROSE_LENGTH;
      if (!hasLink || within & (Trait.content | Trait.heading)) return true;
      if (onlyLinks) return !this.#hasContent && !(within & (Trait.margin | Trait.footer));
      return !(trustsMargins && within & Trait.margin && text.length < MENU_LENGTH);
    });
  }

  finish(origin: Origin): { text: string; headings: string[] } {
    const content = origin === 'embedded' ? this.#lines : this.#withoutNavigation(origin === 'site');
    // A table of contents is all navigation, and that is then what the page says.
    const lines = content.length > 0 ? content : this.#lines;
    return {
      text: lines.map((line) => line.text).join('\n'),
      headings: lines.filter((line) => line.within & Trait.heading).map((line) => line.text),
    };
  }
}
