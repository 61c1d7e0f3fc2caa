/** A copy of a piece of a long string. V8 would otherwise keep the whole string for as long as the piece lives. */
export function detached(piece: string): string {
  return ` ${piece}`.slice(1);
}
