import type { Package } from '../office/package.ts';
import { GRAPHICS, paragraphsOf, relatedText, textOf } from '../office/paragraphs.ts';
import { linesOf, tidy } from '../tidy.ts';
import type { Reading } from '../types.ts';
import { attribute, parseXml } from '../xml.ts';
import { htmlText } from './html.ts';
import { readText } from './text.ts';

/** A style's id is in the author's language, but the names of Word's own styles are always English. */
async function headingStyles(file: Package, path: string | undefined): Promise<Set<string | undefined>> {
  const ids = new Set<string | undefined>();
  let id = '';
  await parseXml(await file.part(path), {
    open(name, attributes) {
      if (name === 'style') id = attribute(attributes, 'styleId') ?? '';
      else if (name === 'name' && /^(heading \d|title)$/i.test(attribute(attributes, 'val') ?? '')) ids.add(id);
    },
  });
  return ids;
}

export async function read(file: Package, main: string): Promise<Reading> {
  const related = await file.relationships(main);
  const styles = await headingStyles(file, related.find(({ kind }) => kind === 'styles')?.path);
  const body = await paragraphsOf(file, main);
  let text = textOf(body);
  // Programs that export to Word often put their HTML in as it is, for Word to convert.
  for (const { path } of related.filter((part) => part.kind === 'aFChunk' && /\.(x?html?|txt)$/i.test(part.path))) {
    const chunk = await file.part(path);
    if (chunk) text += `${htmlText(await readText(chunk, true)).text}\n`;
  }
  text += await relatedText(file, related, [...GRAPHICS, 'footnotes', 'endnotes', 'comments', 'header', 'footer']);
  const headings = body.filter(({ heading, style }) => heading || styles.has(style));
  return { type: 'document', text: tidy(text), headings: linesOf(textOf(headings)) };
}
