// The texts of one page's links to one target, as a single line:  name TAB name VERTICAL-TAB section TAB section

/** `names` are the texts of links to the page as a whole and `sections` of links into it, each one a line. */
export function textLine(names: string, sections?: string): string {
  return (sections ? `${names}\v${sections}` : names).replaceAll('\n', '\t');
}

/** A link into a page repeats one of its headings, and so says nothing new about it. */
export function namesIn(line: string): string[] {
  const end = line.indexOf('\v');
  const names = end < 0 ? line : line.slice(0, end);
  return names ? names.split('\t') : [];
}

export function shownText(line = ''): string {
  return line.trim().replace(/[\t\v]/g, ' · ');
}
