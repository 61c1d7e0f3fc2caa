// Turns what people type into the absolute paths, URLs and source ids that the contract takes.
import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Api } from '../core/api/contract.ts';
import { MEMBER_SEPARATOR } from '../core/api/documents.ts';
import { UserError } from '../core/api/errors.ts';
import { withoutFinalSlash } from '../core/api/locations.ts';
import type { Source } from '../core/api/status.ts';

const SCHEME = /^[a-z][a-z\d+.-]+:\/\//i;

export function isUrl(typed: string): boolean {
  return SCHEME.test(typed) && !/^file:/i.test(typed);
}

export function absolutePath(typed: string): string {
  const [path, ...members] = typed.split(MEMBER_SEPARATOR);
  return [resolve(/^file:\/\//i.test(path) ? fileURLToPath(path) : path), ...members].join(MEMBER_SEPARATOR);
}

/** What a typed location may stand for, likeliest first. */
function readingsOf(typed: string): string[] {
  const urls = (isUrl(typed) ? [typed] : [`https://${typed}`, `http://${typed}`])
    .filter((url) => URL.canParse(url))
    .map((url) => new URL(url).href.replace(/#.*/, ''));
  if (isUrl(typed)) return [...urls, typed];
  const path = absolutePath(typed);
  return existsSync(path) ? [realpathSync(path), path] : [path, typed, ...(/^[./\\]/.test(typed) ? [] : urls)];
}

/** The location that was typed, as the index has it if it does. */
export async function findLocation(api: Api, typed: string): Promise<string> {
  const readings = readingsOf(typed);
  for (const location of readings) if (await api.describe({ location })) return location;
  const { sources } = await api.status();
  const onSite = (reading: string): boolean =>
    isUrl(reading) && sources.some(({ location }) => location.startsWith(reading.split('/', 3).join('/')));
  return readings.find(onSite) ?? readings[0];
}

/** The source named by its path, its URL or the number that `dowser status` shows. */
export async function findSource(api: Api, typed: string): Promise<Source> {
  const { sources } = await api.status();
  const readings = typed === '' ? [] : readingsOf(typed).map(withoutFinalSlash);
  const source =
    sources.find(({ location }) => readings.includes(withoutFinalSlash(location))) ??
    sources.find(({ id }) => `${id}` === typed);
  if (!source) throw new UserError(`"${typed}" is not a source. List them with: dowser status`);
  return source;
}

export async function findSources(api: Api, typed?: string[]): Promise<number[] | undefined> {
  return typed && Promise.all(typed.map(async (one) => (await findSource(api, one)).id));
}
