// A source's options, in words.
import type { SourceOptions } from '../../core/api/requests.ts';
import type { SourceKind } from '../../core/api/sources.ts';
import { formatDuration } from '../ui/format.ts';

export const SCOPES = {
  folder: 'Pages under this address',
  host: 'The whole site',
  domain: 'The site and its subdomains',
  any: 'Wherever links lead',
};

export const ORDERS = { breadth: 'Nearest pages first', depth: 'Deepest pages first' };

export function describeSchedule(kind: SourceKind, everyMinutes: number | undefined): string {
  if (everyMinutes === undefined) return kind === 'site' ? 'Every week' : 'Automatically';
  if (everyMinutes === 0) return 'Never on a schedule';
  return `Every ${formatDuration(everyMinutes * 60_000).replace(/^1 /, '')}`;
}

/** Drops the blank lines and stray spaces that a text area leaves in a list. */
export function tidied(options: SourceOptions): SourceOptions {
  const result = { ...options };
  for (const name of ['exclude', 'include', 'seeds'] as const) {
    const lines = options[name]?.map((line) => line.trim()).filter(Boolean);
    result[name] = lines?.length ? lines : undefined;
  }
  return Object.fromEntries(Object.entries(result).filter(([, value]) => value !== undefined));
}
