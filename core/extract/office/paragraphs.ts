import { attribute, parseXml } from '../xml.ts';
import type { Package, Relationship } from './package.ts';

export interface Paragraph {
  text: string;
  /** Word's id of its style. */
  style?: string;
  /** It has an outline level of its own, or is a slide's title. */
  heading?: boolean;
}

/** `si` is a shared string of a workbook; `pt` a chart's value; `cm` a slide's comment. */
const PARAGRAPHS = new Set(['p', 'si', 'comment', 'cm', 'pt']);
const TEXTS = new Set(['t', 'text', 'v']);
/** Second copies of a text, pronunciation guides, tab stops and earlier versions. */
const SKIPPED = new Set(['Fallback', 'moveFrom', 'del', 'rPh', 'rt', 'tabs', 'tabLst', 'pPrChange', 'numCache']);
const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);
const BODY_TEXT_LEVEL = '9';
export const GRAPHICS = ['diagramData', 'chart'];

/** Spreadsheets write a control character as `_x000D_`. */
export function unescapeCell(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** Word writes an emoji as its number, and as text only in a `Fallback`. */
function emojiOf(hex = ''): string {
  return /^[\da-f]{4,5}$/i.test(hex) ? String.fromCodePoint(Number.parseInt(hex, 16)) : '';
}

/**
 * The paragraphs of any Office Open XML part: Word, drawings and spreadsheets all put text in `t` elements.
 * A text box's paragraphs follow the one that anchors it. `placeholders: false` leaves out a template's prompts.
 */
export async function paragraphsOf(
  file: Package,
  path: string | undefined,
  { placeholders = true } = {},
): Promise<Paragraph[]> {
  const all: Paragraph[] = [];
  const open: Paragraph[] = [];
  let inText = false;
  let placeholder: string | undefined;
  await parseXml(await file.part(path), {
    open(name, attributes) {
      if (SKIPPED.has(name) || (name === 'fld' && attributes.type === 'slidenum')) return 'skip';
      if (name === 'txBody' && placeholder && !placeholders) return 'skip';
      const current = open.at(-1);
      inText = TEXTS.has(name);
      if (PARAGRAPHS.has(name)) {
        const paragraph = { text: '', heading: /title$/i.test(placeholder ?? '') && placeholder !== 'subTitle' };
        all.push(paragraph);
        open.push(paragraph);
      } else if (name === 'ph') placeholder = attributes.type ?? 'body';
      else if (name === 'textpath' && attributes.string) all.push({ text: attributes.string });
      else if (current && name === 'pStyle') current.style = attribute(attributes, 'val');
      else if (current && name === 'outlineLvl') current.heading = attribute(attributes, 'val') !== BODY_TEXT_LEVEL;
      else if (current && name === 'symEx') current.text += emojiOf(attribute(attributes, 'char'));
      else if (current && CHARACTERS.has(name)) current.text += CHARACTERS.get(name);
      return undefined;
    },
    text(text) {
      if (inText && open.length > 0) open[open.length - 1].text += text;
    },
    close(name) {
      inText = false;
      if (PARAGRAPHS.has(name)) open.pop();
      else if (name === 'sp' || name === 'pic' || name === 'graphicFrame') placeholder = undefined;
    },
  });
  return all;
}

export function textOf(paragraphs: Paragraph[]): string {
  return paragraphs.map((paragraph) => `${paragraph.text}\n`).join('');
}

/** The text of the related parts of these kinds, in this order, and of the charts and diagrams in those. */
export async function relatedText(file: Package, related: Relationship[], kinds: string[]): Promise<string> {
  const texts = new Set<string>();
  for (const kind of kinds) {
    for (const path of new Set(related.filter((part) => part.kind === kind).map((part) => part.path))) {
      texts.add(textOf(await paragraphsOf(file, path)));
      if (kind === 'drawing') texts.add(await relatedText(file, await file.relationships(path), GRAPHICS));
    }
  }
  return [...texts].join('');
}

/** The parts that a workbook's `sheet` or a presentation's `sldId` elements refer to, in their order. */
export async function listedParts(
  file: Package,
  main: string,
  element: string,
): Promise<{ path: string; name: string }[]> {
  const paths = new Map((await file.relationships(main)).map(({ id, path }) => [id, path]));
  return (await file.elements(main))
    .filter(({ name }) => name === element)
    .flatMap(({ attributes }) => {
      const path = paths.get(attributes[Object.keys(attributes).find((key) => key.endsWith(':id')) ?? '']);
      return path ? { path, name: attributes.name ?? '' } : [];
    });
}
