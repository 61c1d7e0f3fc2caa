import type { DocumentType } from '../../api/documents.ts';
import { dublinCore, type Package } from '../office/package.ts';
import { damaged, locked } from '../problems.ts';
import type { Source } from '../source.ts';
import { joinSections, linesOf, tidy } from '../tidy.ts';
import type { Reading } from '../types.ts';
import { type Attributes, attribute, parseXml, type XmlElement, type XmlHandler } from '../xml.ts';

/** Earlier versions, generated labels, and whatever holds no words of the author's. */
const SKIPPED = new Set([
  ...['tracked-changes', 'note-citation', 'ruby-text', 'page-number', 'page-count', 'binary-data', 'scripts'],
  ...['automatic-styles', 'settings', 'styles', 'handout-master', 'creator-initials', 'sender-initials'],
]);
const CHARACTERS = new Map([
  ['s', ' '],
  ['tab', '\t'],
  ['line-break', '\n'],
]);
const PARAGRAPHS = new Set(['p', 'h', 'header-decl', 'footer-decl']);
/** The frames of a master page that only prompt for a slide's own text. */
const PROMPTS = /^(title|subtitle|outline|notes|page-number|date-time)$/;
/** A sheet's header holds only stand-ins for these. */
const MARGIN_FIELDS = new Set(['sheet-name', 'title', 'date', 'time', 'file-name']);
/** A picture's or shape's description, which is read like a paragraph. */
const DESCRIPTIONS = new Set(['title', 'desc']);
const BODIES = new Map<string, DocumentType>([
  ['text', 'document'],
  ['drawing', 'document'],
  ['spreadsheet', 'spreadsheet'],
  ['presentation', 'presentation'],
]);

/** Collects the text of a document's parts, or of a flat file that holds them all. */
class Collector implements XmlHandler {
  type: DocumentType | undefined;
  readonly metadata: XmlElement[] = [];
  readonly #sections: string[] = [];
  readonly #sheetNames: string[] = [];
  /** Text outside any sheet or slide: a text document's body, and the headers and footers of all kinds. */
  #body = '';
  readonly #margins = new Set<string>();
  #headings = '';
  readonly #open: string[] = [];
  /** Open paragraphs. A note or text box lies inside one, and follows it in the text. */
  readonly #paragraphs: { text: string; inner: string }[] = [];
  #inTitle = false;
  #inMaster = false;

  open(element: string, attributes: Attributes): 'skip' | undefined {
    const parent = this.#open.at(-1);
    const role = element === 'frame' ? (attribute(attributes, 'class') ?? '') : undefined;
    if (SKIPPED.has(element)) return 'skip';
    if (
      this.#inMaster &&
      (MARGIN_FIELDS.has(element) || PROMPTS.test(role ?? '') || attribute(attributes, 'display') === 'false')
    ) {
      return 'skip';
    }
    const name = DESCRIPTIONS.has(element) && !/^(meta|p|h|span)$/.test(parent ?? '') ? 'p' : element;
    if (name === 'master-styles') this.#inMaster = true;
    this.#open.push(name);
    if (role !== undefined) this.#inTitle = role === 'title';
    if (parent === 'meta') this.metadata.push({ name, attributes, text: '' });
    else if (parent === 'body') this.type ??= BODIES.get(name);
    else if (name === 'page' && parent === 'presentation') this.#sections.push('');
    else if (name === 'table' && parent === 'spreadsheet') {
      this.#sheetNames.push(attribute(attributes, 'name') ?? '');
      this.#sections.push(`${this.#sheetNames.at(-1)}\n`);
    } else if (PARAGRAPHS.has(name)) this.#paragraphs.push({ text: '', inner: '' });
    else if (CHARACTERS.has(name)) this.#add(CHARACTERS.get(name) as string);
    return undefined;
  }

  text(text: string): void {
    const parent = this.#open.at(-2);
    if (parent === 'meta') this.metadata[this.metadata.length - 1].text += text;
    else if (parent !== 'annotation' || this.#open.at(-1) === 'p') this.#add(text.replace(/[ \t\r\n]+/g, ' '));
  }

  close(): void {
    const name = this.#open.pop() as string;
    if (name === 'master-styles') this.#inMaster = false;
    if (name === 'frame') this.#inTitle = false;
    else if (name === 'table-row' && this.type === 'spreadsheet') this.#emit('\n');
    if (!PARAGRAPHS.has(name)) return;
    const { text, inner } = this.#paragraphs.pop() as { text: string; inner: string };
    if (name === 'h' || this.#inTitle) this.#headings += `${text}\n`;
    const inCell = this.type === 'spreadsheet' && this.#open.at(-1) === 'table-cell';
    const whole = text + (inCell ? '\t' : '\n') + inner;
    if (this.#paragraphs.length > 0) this.#paragraphs[this.#paragraphs.length - 1].inner += whole;
    else if (name.endsWith('-decl') || this.#inMaster) this.#margins.add(whole);
    else this.#emit(whole);
  }

  #add(text: string): void {
    if (this.#paragraphs.length > 0) this.#paragraphs[this.#paragraphs.length - 1].text += text;
  }

  #emit(text: string): void {
    if (this.#sections.length > 0) this.#sections[this.#sections.length - 1] += text;
    else this.#body += text;
  }

  /** All that was collected, in no particular layout. */
  get words(): string {
    return [...this.#sections, this.#body].join('\n');
  }

  finish(embedded = ''): Reading {
    if (!this.type) throw damaged();
    const rest = this.#body + embedded + [...this.#margins].join('');
    const common = { ...dublinCore(this.metadata), type: this.type, headings: linesOf(this.#headings) };
    if (this.#sections.length === 0) return { ...common, text: tidy(rest) };
    this.#sections[0] += `\n${rest}`;
    const text = joinSections(this.#sections).replaceAll('\t\n', '\n');
    if (this.type === 'presentation') return { ...common, text, unit: 'slide' };
    return { ...common, text, unit: 'sheet', sectionNames: this.#sheetNames };
  }
}

export async function readPackage(file: Package): Promise<Reading> {
  if ((await file.elements('META-INF/manifest.xml')).some(({ name }) => name === 'encryption-data')) throw locked();
  const collector = new Collector();
  for (const path of ['content.xml', 'styles.xml', 'meta.xml']) await parseXml(await file.part(path), collector);
  // Charts, tables and other documents placed in this one are folders of the same form.
  let embedded = '';
  for (const path of file.paths.filter((part) => part.endsWith('/content.xml'))) {
    const inner = new Collector();
    await parseXml(await file.part(path), inner);
    embedded += `${inner.words}\n`;
  }
  return collector.finish(embedded);
}

/** A flat OpenDocument file. */
export async function read(source: Source): Promise<Reading> {
  const collector = new Collector();
  await parseXml(source, collector);
  return collector.finish();
}
