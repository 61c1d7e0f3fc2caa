// Completes the filter that is being typed at the end of the query.
import { FILTERS, type FilterHelp, type FilterName, filterText } from '../../core/api/filters.ts';
import { isWebLocation } from '../../core/api/locations.ts';
import type { Source } from '../../core/api/status.ts';
import { nameOf } from '../ui/locations.ts';
import { tokensOf } from './query.ts';

export interface Completion {
  label: string;
  note?: string;
  /** The whole query, once this is accepted. */
  query: string;
}

type Sources = Pick<Source, 'location'>[];

const filters: readonly FilterHelp[] = FILTERS;
const SHORTEST_NAME = 2;

function filterNamed(name: string): FilterHelp | undefined {
  return filters.find((filter) => [filter.name, ...(filter.aliases ?? [])].includes(name.toLowerCase()));
}

export function isFilter(token: string): boolean {
  return filterNamed(/^-?([a-z]+):/i.exec(token)?.[1] ?? '') !== undefined;
}

/** The query cut before its last token, which loses any minus sign. The token is empty after a space. */
function splitLast(query: string): [before: string, last: string] {
  const token = tokensOf(query).at(-1) ?? '';
  const last = query.endsWith(token) ? token.replace(/^-/, '') : '';
  return [query.slice(0, query.length - last.length), last];
}

export function completeName(query: string): Completion | undefined {
  const [before, last] = splitLast(query);
  const filter = last.length >= SHORTEST_NAME && filters.find(({ name }) => name.startsWith(last.toLowerCase()));
  return filter ? { label: `${filter.name}:`, note: filter.description, query: `${before}${filter.name}:` } : undefined;
}

function valuesOf(filter: FilterHelp, sources: Sources): { label: string; value: string }[] {
  if (filter.name === 'source') return sources.map(({ location }) => ({ label: nameOf(location), value: location }));
  const hosts = sources
    .filter(({ location }) => isWebLocation(location))
    .map(({ location }) => new URL(location).hostname);
  const values = filter.name === 'site' ? [...new Set(hosts)] : [...(filter.values ?? [])];
  if (filter.name === 'type') values.sort();
  return values.map((value) => ({ label: value, value }));
}

/** Empty once the value is whole, so that Enter and the arrows go back to the results. */
export function completeValue(query: string, sources: Sources): Completion[] {
  const [before, last] = splitLast(query);
  const [, name = '', typed = ''] = /^([a-z]+):(.*)$/.exec(last.toLowerCase()) ?? [];
  const filter = filterNamed(name);
  const values = filter ? valuesOf(filter, sources).filter(({ label }) => label.toLowerCase().startsWith(typed)) : [];
  if (values.some(({ label }) => label.toLowerCase() === typed)) return [];
  return values.map(({ label, value }) => ({
    label,
    query: `${before}${filterText(filter?.name as FilterName, value)} `,
  }));
}

/** What to search for meanwhile: half a filter would only blank the results with a complaint about its value. */
export function withoutUnfinishedFilter(query: string, sources: Sources): string {
  const [before, last] = splitLast(query);
  const lacksValue = isFilter(last) && last.indexOf(':') === last.length - 1;
  return lacksValue || completeValue(query, sources).length > 0 ? before.replace(/-$/, '') : query;
}
