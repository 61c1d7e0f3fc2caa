import { LIMITS } from '../limits.ts';
import type { Compound } from '../office/compound.ts';
import { childrenOf, currentObjects, type SlideRecord } from '../office/slide-records.ts';
import { damaged } from '../problems.ts';
import { joinSections, linesOf } from '../tidy.ts';
import type { Reading } from '../types.ts';

/** Record types (MS-PPT 2.13.24). */
const Type = {
  slideList: 0x0ff0,
  slideEntry: 0x03f3,
  slideSettings: 0x03ef,
  textKind: 0x0f9f,
  wideText: 0x0fa0,
  narrowText: 0x0fa8,
  string: 0x0fba,
  headersAndFooters: 0x0fd9,
  comment: 0x2ee0,
  tagData: 0x138b,
} as const;
const List = { slides: 0, masters: 1, notes: 2 } as const;
const TextKind = { title: 0, other: 4, centredTitle: 6 } as const;
const COMMENT_TEXT = 1;

interface Text {
  text: string;
  kind: number;
}

function* textsIn(records: SlideRecord[], parent?: number, depth = 0): Iterable<Text> {
  if (depth > LIMITS.markupDepth) throw damaged();
  let kind: number = TextKind.other;
  for (const record of records) {
    const { type, instance, body } = record;
    const isShown = parent === Type.headersAndFooters || (parent === Type.comment && instance === COMMENT_TEXT);
    if (record.isContainer || type === Type.tagData) yield* textsIn(childrenOf(record), type, depth + 1);
    else if (type === Type.textKind) kind = body[0];
    else if (type === Type.narrowText) yield { text: body.toString('latin1'), kind };
    else if (type === Type.wideText || (type === Type.string && isShown))
      yield { text: body.toString('utf16le'), kind };
  }
}

/** A slide, master or page of notes. */
interface Page {
  id: number;
  /** Older versions keep its title and body in the document's outline, apart from its own records. */
  outline: SlideRecord[];
  records: SlideRecord[];
}

function pagesOf(top: SlideRecord[], objects: Map<number, SlideRecord>, list: number): Page[] {
  const pages: Page[] = [];
  for (const record of childrenOf(top.find(({ type, instance }) => type === Type.slideList && instance === list))) {
    if (record.type === Type.slideEntry) {
      const reference = record.body.readUInt32LE(0);
      pages.push({ id: record.body.readUInt32LE(12), outline: [], records: childrenOf(objects.get(reference)) });
      // No object is two pages, and a damaged list must not multiply one.
      objects.delete(reference);
    } else pages.at(-1)?.outline.push(record);
  }
  return pages;
}

/** A lone asterisk stands for a field, such as the slide's number. */
function join(texts: Text[]): string {
  return texts.map(({ text }) => (text === '*' ? '' : `${text}\n`)).join('');
}

export function read(file: Compound): Reading {
  const { document, objects } = currentObjects(file);
  const top = childrenOf(document);
  const textsOf = (page: Page | undefined): Text[] =>
    page ? [...textsIn(page.outline), ...textsIn(page.records)] : [];
  const notes = new Map(pagesOf(top, objects, List.notes).map((page) => [page.id, page]));
  let titles = '';
  const slides = pagesOf(top, objects, List.slides).map((slide) => {
    const texts = textsOf(slide);
    const notesId = slide.records.find(({ type }) => type === Type.slideSettings)?.body.readUInt32LE(16) ?? 0;
    titles += join(texts.filter(({ kind }) => kind === TextKind.title || kind === TextKind.centredTitle));
    return join([...texts, ...textsOf(notes.get(notesId))]);
  });
  // What shows on every slide counts for the first. A master's title and body only prompt for text.
  const everywhere = [
    ...textsIn(top.filter(({ type }) => type === Type.headersAndFooters)),
    ...pagesOf(top, objects, List.masters)
      .flatMap(textsOf)
      .filter(({ kind }) => kind === TextKind.other),
  ];
  slides[0] = (slides[0] ?? '') + [...new Set(linesOf(join(everywhere)))].join('\n');
  return { text: joinSections(slides), unit: 'slide', headings: linesOf(titles) };
}
