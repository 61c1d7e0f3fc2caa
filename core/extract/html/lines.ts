import { Trait } from './elements.ts';

interface Line {
  text: string;
  /** The traits of the elements around it. */
  within: number;
  /** Links, and nothing but separators between them. */
  onlyLinks: boolean;
}

/** Whatever is not a single plain space already. */
const LOOSE_SPACE = /[\t\n\f\r\xa0][ \t\n\f\r\xa0]*| [ \t\n\f\r\xa0]+/g;
const WORD = /[\p{L}\p{N}]/u;
/** Navigation comes in short lines; a longer one is prose in a `<nav>` that was left open. */
const PROSE_LENGTH = 160;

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
      this.#lines.push({ text, within, onlyLinks: this.#hasLink && !this.#hasProse });
      if (within & Trait.content) this.#hasContent = true;
    }
    this.#text = '';
    this.#hasLink = this.#hasProse = false;
  }

  /** `leaveOut` holds the traits of the regions that repeat from page to page; with none, every line is kept. */
  finish(leaveOut: number): { text: string; headings: string[] } {
    const isNavigation = ({ text, within, onlyLinks }: Line): boolean => {
      if (within & leaveOut) return onlyLinks || text.length < PROSE_LENGTH;
      if (!onlyLinks || within & (Trait.content | Trait.heading)) return false;
      return this.#hasContent || (within & (Trait.margin | Trait.footer)) !== 0;
    };
    const content = leaveOut ? this.#lines.filter((line) => !isNavigation(line)) : this.#lines;
    // A table of contents is all navigation, and that is then what the page says.
    const lines = content.length > 0 ? content : this.#lines;
    return {
      text: lines.map((line) => line.text).join('\n'),
      headings: lines.filter((line) => line.within & Trait.heading).map((line) => line.text),
    };
  }
}
