import { LIMITS } from './limits.ts';
import { tooMuchText } from './problems.ts';

/** Line feeds alone end lines. A form feed would count as the end of a page, so it becomes a space. */
export function plainLines(text: string): string {
  const lines = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  return lines.includes('\f') ? lines.replaceAll('\f', ' ') : lines;
}

/** For text taken out of a layout, whose blank lines, soft hyphens and control codes say nothing. */
export function tidy(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed
  const visible = text.replace(/[\0-\x08\x0e-\x1f\xad]/g, '');
  return visible.replace(/[\n\v\f\r]{2,}|[\v\f\r]/g, '\n').trim();
}

/** Joins pages, slides, sheets or chapters. */
export function joinSections(sections: string[]): string {
  if (sections.reduce((sum, section) => sum + section.length, 0) > LIMITS.textBytes) throw tooMuchText();
  return sections.map(tidy).join('\f');
}

/** For titles and names; undefined where nothing is left. */
export function oneLine(text: string | undefined): string | undefined {
  return text?.replace(/[\s\p{Cc}]+/gu, ' ').trim() || undefined;
}

/** The year first, or the month by name. `Date.parse` would also guess at `03.04.2024`, and find a date in `Draft 5`. */
const PLAIN_DATE =
  /^\s*\d{4}(?:[-/.]\d|\s*$)|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s.,-]+\d\d?\D*\d/i;

/** Reads an ISO or mail date. Programs write 1601 or 1970 where they mean "unknown". */
export function parseDate(text = ''): number | undefined {
  const time = PLAIN_DATE.test(text) ? Date.parse(text) : 0;
  return time > 0 ? time : undefined;
}

/** The lines that `tidy` would leave, for a list of headings. */
export function linesOf(text: string): string[] {
  return tidy(text)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
