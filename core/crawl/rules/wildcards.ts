/**
 * Whether `text` is `pieces` in order with anything between them: a pattern that was split at its stars. It never
 * backtracks, so a site's robots.txt cannot make it slow.
 */
export function matchesPieces(pieces: string[], text: string): boolean {
  const last = pieces.length - 1;
  if (last === 0) return text === pieces[0];
  if (!text.startsWith(pieces[0])) return false;
  let position = pieces[0].length;
  for (let index = 1; index < last; index++) {
    const found = text.indexOf(pieces[index], position);
    if (found < 0) return false;
    position = found + pieces[index].length;
  }
  return text.length - pieces[last].length >= position && text.endsWith(pieces[last]);
}
