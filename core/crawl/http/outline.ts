// Enough of a web page to know it again at another address.
import { detached } from '../../api/strings.ts';

/** A page may hold a token, or the address that was asked for. */
const SIZE_TOLERANCE = 1024;

export interface Outline {
  title?: string;
  bytes: number;
}

/** A page that a host gives for any address, and where that is. */
export interface CatchAll extends Outline {
  url: string;
}

export function outlineOf(body: Buffer): Outline {
  const title = /<title[^<>]*>([^<]*)/i.exec(body.toString('latin1'))?.[1];
  return { title: title && detached(title), bytes: body.length };
}

export function isAlike(one: Outline, other: Outline): boolean {
  return one.title === other.title && Math.abs(one.bytes - other.bytes) <= SIZE_TOLERANCE;
}
