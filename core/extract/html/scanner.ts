import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { LIMITS } from '../limits.ts';
import { ROLE_TRAITS, TRAITS, Trait, traitOfName } from './elements.ts';
import { collapseSpace, Lines } from './lines.ts';
import type { Anchor } from './links.ts';

export type Attributes = Map<string, string>;

/** An element whose attributes describe the page: `meta`, `link`, `base`, `input` or `script`. */
export interface Tag {
  name: string;
  attributes: Attributes;
}

/** The traits that hold for everything inside an element. */
const INHERITED =
  Trait.unread |
  Trait.heading |
  Trait.preformatted |
  Trait.navigation |
  Trait.margin |
  Trait.content |
  Trait.foreign |
  Trait.footer;
/** The sign that documentation puts after each heading, as a link to it. */
const PERMALINK = /^[¶§#\uf0c1]$/;
const AROUND_CONTENT = Trait.navigation | Trait.margin | Trait.footer;

/**
 * One pass over a page. It sits on htmlparser2's tokenizer because that library's parser makes an object for
 * every element and takes quadratic time on deep nesting.
 */
export class Scanner implements TokenizerCallbacks {
  readonly lines = new Lines();
  readonly anchors: Anchor[] = [];
  readonly tags: Tag[] = [];
  title: string | undefined;
  /** What the page shows to a browser without scripts. */
  noscript = '';

  readonly #html: string;
  /** The open elements: their names, their own traits, and the traits in force outside each. */
  readonly #names: string[] = [];
  readonly #traits: number[] = [];
  readonly #outer: number[] = [];
  #within = 0;
  #anchor: Anchor | undefined;
  // The tag being read.
  #name = '';
  #own = 0;
  #attributes: Attributes | undefined;
  #attribute = '';
  #value = '';

  /** `xhtml` lets any element close itself, as in `<title/>`. */
  constructor(
    html: string,
    private readonly xhtml: boolean,
  ) {
    this.#html = html;
    const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: xhtml }, this);
    tokenizer.write(html);
    tokenizer.end();
  }

  onopentagname(start: number, end: number): void {
    this.#name = this.#html.slice(start, end).toLowerCase();
    this.#own = TRAITS.get(this.#name) ?? 0;
    this.#attributes = this.#own & Trait.informative ? new Map() : undefined;
  }

  onattribname(start: number, end: number): void {
    const matters = this.#own & (Trait.informative | Trait.block);
    this.#attribute = matters ? this.#html.slice(start, end).toLowerCase() : '';
    this.#value = '';
  }

  onattribdata(start: number, end: number): void {
    if (this.#attribute) this.#value = this.#html.slice(start, end);
  }

  onattribend(): void {
    const name = this.#attribute;
    const value = this.#value;
    if (this.#attributes) {
      if (!this.#attributes.has(name))
        this.#attributes.set(name, value.includes('&') ? decodeHTMLAttribute(value) : value);
    } else if (name === 'role') this.#own |= ROLE_TRAITS.get(value) ?? 0;
    else if ((name === 'class' || name === 'id') && this.#name !== 'body') this.#own |= traitOfName(value);
  }

  onopentagend(): void {
    const name = this.#name;
    const own = this.#own;
    if (own & Trait.endsAtSibling && this.#names.at(-1) === name) this.#closeFrom(this.#names.length - 1);
    this.#separate(own);
    if (this.#attributes) this.#note(name, this.#attributes);
    // Elements that hide their content hold no others as a rule, so a few past the limit keep scripts out of the text.
    if (own & Trait.void || this.#names.length >= LIMITS.markupDepth * (own & Trait.unread ? 2 : 1)) return;
    this.#names.push(name);
    this.#traits.push(own);
    this.#outer.push(this.#within);
    if (own & Trait.content) this.#within &= ~AROUND_CONTENT;
    // An article's own footer is part of the article.
    this.#within |= own & INHERITED & (this.#within & Trait.content ? ~Trait.footer : ~0);
  }

  onselfclosingtag(): void {
    const depth = this.#names.length;
    this.onopentagend();
    if (this.xhtml || this.#within & Trait.foreign) this.#closeFrom(depth);
  }

  onclosetag(start: number, end: number): void {
    const name = this.#html.slice(start, end).toLowerCase();
    if (name === 'a') this.#endAnchor();
    // The end of any heading ends the open one, as in `<h1>Title</h2>`.
    const endsHeading = this.#within & (TRAITS.get(name) ?? 0) & Trait.heading;
    const depth = endsHeading
      ? this.#traits.findLastIndex((own) => own & Trait.heading)
      : this.#names.lastIndexOf(name);
    if (depth >= 0) this.#closeFrom(depth);
    else this.#separate(TRAITS.get(name) ?? 0);
  }

  ontext(start: number, end: number): void {
    if (this.#within & Trait.unread) this.#readHidden(start, end);
    else this.#addText(this.#text(start, end));
  }

  oncdata(start: number, end: number, endOffset: number): void {
    const shown = (this.xhtml || this.#within & Trait.foreign) && !(this.#within & Trait.unread);
    if (shown) this.#addText(this.#html.slice(start, end - endOffset));
  }

  onend(): void {
    this.#endAnchor();
    this.lines.end(this.#within);
  }

  isInForeignContext(): boolean {
    return (this.#within & Trait.foreign) !== 0;
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  #text(start: number, end: number): string {
    const text = this.#html.slice(start, end);
    return text.includes('&') ? decodeHTML(text) : text;
  }

  #addText(text: string): void {
    if (this.#anchor?.href.includes('#') && PERMALINK.test(text)) return;
    this.lines.add(text, this.#anchor !== undefined);
    if (this.#anchor) this.#anchor.text += text;
  }

  #readHidden(start: number, end: number): void {
    const name = this.#names.at(-1);
    if (name === 'title' && !this.isInForeignContext()) this.title ??= this.#text(start, end);
    else if (name !== 'script' && name !== 'style' && this.#names.includes('noscript')) {
      this.noscript += `${this.#text(start, end)} `;
    }
  }

  #separate(traits: number): void {
    if (traits & Trait.block) {
      this.lines.end(this.#within);
      if (this.#anchor) this.#anchor.text += ' ';
    } else if (traits & Trait.spaced && !this.lines.isBlank) this.#addText(' ');
  }

  #closeFrom(depth: number): void {
    while (this.#names.length > depth) {
      if (this.#names.pop() === 'a') this.#endAnchor();
      this.#separate(this.#traits.pop() as number);
      this.#within = this.#outer.pop() as number;
    }
  }

  #note(name: string, attributes: Attributes): void {
    if (name === 'a' || name === 'area') {
      this.#endAnchor();
      const href = attributes.get('href');
      if (href === undefined) return;
      const nofollow = attributes.get('rel')?.toLowerCase().includes('nofollow');
      this.#anchor = { href, text: attributes.get('alt') ?? '', nofollow };
      if (name === 'area') this.#endAnchor();
    } else if (name === 'frame' || name === 'iframe') {
      const href = attributes.get('src');
      if (href) this.anchors.push({ href, text: '', frame: true });
    } else if (name === 'img') {
      const alt = attributes.get('alt');
      if (alt && !(this.#within & Trait.unread)) this.#addText(`${alt} `);
    } else this.tags.push({ name, attributes });
  }

  #endAnchor(): void {
    if (!this.#anchor) return;
    this.#anchor.text = collapseSpace(this.#anchor.text);
    this.anchors.push(this.#anchor);
    this.#anchor = undefined;
  }
}
