import type { Package } from '../office/package.ts';
import { GRAPHICS, listedParts, paragraphsOf, relatedText, textOf } from '../office/paragraphs.ts';
import { joinSections, linesOf } from '../tidy.ts';
import type { Reading } from '../types.ts';

export async function read(file: Package, main: string): Promise<Reading> {
  const slides: string[] = [];
  let titles = '';
  const seenTemplates = new Set<string>();

  /** Text put on a layout or master shows on many slides; it counts for the first. */
  async function templateText(owner: string, kind: string): Promise<string> {
    const path = (await file.relationships(owner)).find((part) => part.kind === kind)?.path;
    if (!path || seenTemplates.has(path)) return '';
    seenTemplates.add(path);
    return textOf(await paragraphsOf(file, path, { placeholders: false })) + (await templateText(path, 'slideMaster'));
  }

  for (const { path } of await listedParts(file, main, 'sldId')) {
    const paragraphs = await paragraphsOf(file, path);
    const extras = await relatedText(file, await file.relationships(path), [...GRAPHICS, 'notesSlide', 'comments']);
    slides.push(textOf(paragraphs) + extras + (await templateText(path, 'slideLayout')));
    titles += textOf(paragraphs.filter((paragraph) => paragraph.heading));
  }
  return { type: 'presentation', text: joinSections(slides), unit: 'slide', headings: linesOf(titles) };
}
