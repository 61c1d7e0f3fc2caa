/** Line feeds alone end lines. A form feed would count as the end of a page, so it becomes a space. */
export function plainLines(text: string): string {
  const lines = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  return lines.includes('\f') ? lines.replaceAll('\f', ' ') : lines;
}

/** Joins pages, slides, sheets or chapters. */
export function joinSections(sections: string[]): string {
  return sections.map((section) => plainLines(section).trim()).join('\f');
}

/** For titles and names; undefined where nothing is left. */
export function oneLine(text: string | undefined): string | undefined {
  return text?.replace(/[\s\p{Cc}]+/gu, ' ').trim() || undefined;
}

/** Reads an ISO or mail date. Programs write 1601 or 1970 where they mean "unknown". */
export function parseDate(text: string | undefined): number | undefined {
  const time = Date.parse(text ?? '');
  return time > 0 ? time : undefined;
}
