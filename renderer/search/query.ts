// Edits that menus make to the text of a query.

/** A run of anything but spaces, where spaces between quotes do not count. */
const TOKEN = /(?:[^\s"]|"[^"]*(?:"|$))+/g;

export function tokensOf(query: string): string[] {
  return query.match(TOKEN) ?? [];
}

function filterName(token: string): string {
  return /^([a-z]+):./i.exec(token)?.[1].toLowerCase() ?? '';
}

/** The first filter in the query that has one of these names, as it was written. */
export function findFilter(query: string, names: string[]): string | undefined {
  return tokensOf(query).find((token) => names.includes(filterName(token)));
}

/**
 * Replaces the filters that have these names; without `filter`, removes them.
 * It goes in front, so that the last word stays last and can still be unfinished.
 */
export function setFilter(query: string, names: string[], filter?: string): string {
  const rest = tokensOf(query).filter((token) => !names.includes(filterName(token)));
  const endsInWord = rest.length > 0 && !/\s$/.test(query);
  const tokens = filter ? [filter, ...rest] : rest;
  return tokens.join(' ') + (endsInWord || tokens.length === 0 ? '' : ' ');
}

/** The words of a corrected query that were not typed so. */
export function changedWords(typed: string, corrected: string): string {
  const before = typed.toLowerCase().split(/\s+/);
  const changed = corrected.split(/\s+/).filter((word) => word && !before.includes(word.toLowerCase()));
  return changed.join(' ') || corrected;
}

/** Searches for these words exactly. */
export function quoted(words: string): string {
  return `"${words.replace(/["“”„«»]/g, ' ')}"`;
}
