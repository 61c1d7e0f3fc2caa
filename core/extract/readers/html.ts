import { Trait } from '../html/elements.ts';
import { metaContents, pageFacts } from '../html/facts.ts';
import { Scanner } from '../html/scanner.ts';
import type { Source } from '../source.ts';
import { oneLine, parseDate, plainLines } from '../tidy.ts';
import type { Reading } from '../types.ts';
import { readText } from './text.ts';

/** All the text of HTML inside another format, such as a message's body or a book's chapter. */
export function htmlText(html: string, xhtml = false): { text: string; headings: string[] } {
  const { text, headings } = new Scanner(html, xhtml).lines.finish(0);
  return { text: plainLines(text), headings };
}

export async function read(source: Source): Promise<Reading> {
  const html = await readText(source, true);
  const page = new Scanner(html, html.startsWith('<?xml') || /xhtml/i.test(source.contentType ?? source.name));
  // A site's footer is the same on each of its pages; a saved file's may be its own.
  const { text, headings } = page.lines.finish(Trait.navigation | (source.url ? Trait.footer : 0));
  const meta = (...names: string[]): string | undefined => oneLine(metaContents(page, ...names)[0]);
  return {
    text: plainLines(text),
    headings,
    title: oneLine(page.title) ?? meta('og:title') ?? oneLine(headings[0]),
    author: meta('author', 'dc.creator'),
    date: parseDate(meta('article:modified_time', 'article:published_time', 'dcterms.modified', 'dc.date', 'date')),
    summary: meta('description', 'og:description'),
    page: source.url === undefined ? undefined : pageFacts(page, text, source.url),
  };
}
