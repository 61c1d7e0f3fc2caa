import { metaContents, pageFacts } from '../html/facts.ts';
import { collapseSpace } from '../html/lines.ts';
import { Scanner } from '../html/scanner.ts';
import type { Source } from '../source.ts';
import { oneLine, parseDate, plainLines } from '../tidy.ts';
import type { Reading } from '../types.ts';
import { readText } from './text.ts';

/** A `noscript` longer than this is the page's content for crawlers, and no mere plea to turn scripts on. */
const NOTICE_LENGTH = 400;

/** All the text of HTML inside another format, such as a message's body or a book's chapter. */
export function htmlText(html: string, xhtml = false): { text: string; headings: string[] } {
  const { text, headings } = new Scanner(html, xhtml).lines.finish('embedded');
  return { text: plainLines(text), headings };
}

export async function read(source: Source): Promise<Reading> {
  const written = await readText(source, true);
  // A title with no end would swallow the page.
  const html = /<\/title/i.test(written) ? written : written.replace(/<title>[^<]*/i, '$&</title>');
  const page = new Scanner(html, html.startsWith('<?xml') || /xhtml/i.test(source.contentType ?? source.name));
  const { text: shown, headings } = page.lines.finish(source.url ? 'site' : 'file');
  const fallback = collapseSpace(page.noscript);
  const text = fallback.length > NOTICE_LENGTH ? `${shown}\n${fallback}`.trim() : shown;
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
