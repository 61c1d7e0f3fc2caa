import { UserError } from '../../api/errors.ts';
import { dublinCore, type Package } from '../office/package.ts';
import { damaged } from '../problems.ts';
import { joinSections } from '../tidy.ts';
import type { Reading } from '../types.ts';
import type { Attributes, XmlElement } from '../xml.ts';
import { htmlText } from './html.ts';
import { readText } from './text.ts';

function named(elements: XmlElement[], name: string): Attributes[] {
  return elements.filter((element) => element.name === name).map((element) => element.attributes);
}

export async function read(file: Package): Promise<Reading> {
  const root = named(await file.elements('META-INF/container.xml'), 'rootfile')[0]?.['full-path'];
  const book = await file.elements(root);
  const items = new Map(named(book, 'item').map((item) => [item.id, item]));
  const spine = named(book, 'itemref')
    .map(({ idref }) => items.get(idref))
    .filter((item) => item !== undefined);
  const paths = new Set(
    spine.filter((item) => /ml/.test(item['media-type'] ?? 'html')).map((item) => file.resolve(root, item.href)),
  );
  if (spine.length === 0) throw damaged();

  // Fonts are listed here too, in books that anyone may read.
  const encrypted = named(await file.elements('META-INF/encryption.xml'), 'CipherReference');
  if (encrypted.some(({ URI }) => paths.has(file.resolve('', URI))))
    throw new UserError('It is locked by copy protection.');

  const chapters: { text: string; headings: string[] }[] = [];
  let problem: string | undefined;
  for (const path of paths) {
    const part = await file.part(path);
    if (part) chapters.push(htmlText(await readText(part, true), true));
    else problem = 'Some of its chapters are missing.';
  }
  const read = chapters.filter((chapter) => chapter.text);
  const { summary, ...metadata } = dublinCore(book);
  return {
    ...metadata,
    summary: summary && htmlText(summary).text,
    type: 'ebook',
    text: joinSections(read.map((chapter) => chapter.text)),
    unit: 'chapter',
    headings: read.flatMap((chapter) => chapter.headings),
    problem,
  };
}
