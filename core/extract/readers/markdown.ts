import type { Source } from '../source.ts';
import { oneLine, parseDate } from '../tidy.ts';
import type { Reading } from '../types.ts';
import { readText } from './text.ts';

const FRONT_MATTER = /^---\n(.*?)\n(?:---|\.\.\.)(?:\n|$)/s;

export function markdownHeadings(text: string): string[] {
  const headings: string[] = [];
  let fence: string | undefined;
  let previous = '';
  for (const line of text.split('\n')) {
    const marker = line.match(/^ {0,3}(`{3,}|~{3,})/)?.[1];
    const isHeading = !fence && /^ {0,3}#{1,6}[ \t]+\S/.test(line);
    if (fence) fence = marker?.startsWith(fence) ? undefined : fence;
    else if (marker) fence = marker;
    else if (isHeading) headings.push(line.trim());
    else if (previous && /^ {0,3}(={2,}|-{2,}) *$/.test(line)) headings.push(previous);
    previous = fence || marker || isHeading ? '' : line.trim();
  }
  return headings;
}

/** The first heading without its markup, unless it is that of a mere section. */
export function markdownTitle([heading]: string[]): string | undefined {
  if (!heading || heading.startsWith('##') || heading.length > 500) return undefined;
  const words = heading.replace(/!\[[^\]]*\]\([^)]*\)|<[^>]*>/g, '').replace(/\[([^\]]*)\]\([^)]*\)/g, '$1');
  return oneLine(words.replace(/^ *#+| #+$|[*`]/g, ''));
}

/** The text stays as written, so that line numbers and copied passages match the file. */
export async function read(source: Source): Promise<Reading> {
  const text = await readText(source);
  const [frontMatter = '', fields = ''] = text.match(FRONT_MATTER) ?? [];
  const field = (name: string): string | undefined =>
    oneLine(fields.match(new RegExp(`^${name}:[ \\t]*(?![ \\t>|])(.*)`, 'im'))?.[1])?.replace(/^(["'])(.*)\1$/, '$2');
  const headings = markdownHeadings(text.slice(frontMatter.length));
  return {
    text,
    unit: 'line',
    headings,
    title: field('title') ?? markdownTitle(headings),
    author: field('author'),
    date: parseDate(field('date')),
    summary: field('description'),
  };
}
