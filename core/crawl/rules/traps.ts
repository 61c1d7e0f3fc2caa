// Recognises addresses that a server can make up without end: repeating paths, calendars, counters and filters.
import { detached } from '../../api/strings.ts';
import { pathOf, withoutQuery } from '../urls.ts';

const MAX_URL_LENGTH = 2048;
const MAX_SEGMENTS = 32;
const MAX_REPEATS_OF_A_SEGMENT = 3;
/** Filters and sort orders multiply: this many addresses with several parameters are plenty for one path. */
const MAX_COMBINATIONS = 5000;
const SEVERAL_PARAMETERS = /&.*&/;

/** Each link between look-alike addresses adds to a page's drift, and the crawl goes no further than 1. */
const DRIFT_OF_A_DATE = 1 / 32;
const DRIFT_OF_A_NUMBER = 1 / 1024;
/** Ends in a date or has one as a parameter. An article's address goes on after its date, with its title. */
const DATED =
  /\/(?:1[89]|2\d)\d\d(?:[/-]\d\d?){1,2}\/?(?:$|\?)|[?&](?:[\w-]+=(?:1[89]|2\d)\d\d-\d\d?|(?:year|month|week|date)=\d)/i;

/** How much following a link adds to the drift. */
export function driftBetween(from: string, to: string): number {
  if (DATED.test(to) && DATED.test(from)) return DRIFT_OF_A_DATE;
  const shape = (url: string): string => url.replace(/-?\d+/g, '0');
  return shape(from) === shape(to) ? DRIFT_OF_A_NUMBER : 0;
}

function repeats(path: string): boolean {
  const segments = path.split('/');
  if (segments.length > MAX_SEGMENTS) return true;
  return segments.some((segment) => segments.filter((other) => other === segment).length > MAX_REPEATS_OF_A_SEGMENT);
}

export class Traps {
  readonly #combinations = new Map<string, number>();

  catches(url: string, drift: number): boolean {
    if (drift > 1 || url.length > MAX_URL_LENGTH || repeats(withoutQuery(pathOf(url)))) return true;
    return SEVERAL_PARAMETERS.test(url) && (this.#combinations.get(withoutQuery(url)) ?? 0) >= MAX_COMBINATIONS;
  }

  /** Counts an address that the crawl has taken on. */
  note(url: string): void {
    if (!SEVERAL_PARAMETERS.test(url)) return;
    const path = detached(withoutQuery(url));
    this.#combinations.set(path, (this.#combinations.get(path) ?? 0) + 1);
  }
}
