import { existsSync, realpathSync } from 'node:fs';
import type { Source } from '../../api/status.ts';
import type { GateOptions } from '../../folders/gate.ts';
import { isWithin } from '../../folders/paths.ts';
import type { Data } from '../data/data.ts';

export function localSources(data: Data): Source[] {
  return data.sources.read().sources.filter(({ kind }) => kind !== 'site');
}

/** Of nested sources, the innermost answers for a path. */
export function sourceAround(data: Data, path: string): Source | undefined {
  const around = localSources(data).filter(({ location }) => isWithin(path, location));
  return around.sort((a, b) => b.location.length - a.location.length)[0];
}

export function ownFolders(data: Data): string[] {
  return [data.folder, data.indexFolder(), data.damagedFolder()].map((path) =>
    existsSync(path) ? realpathSync(path) : path,
  );
}

export function rulesOf(data: Data, { id, location, options }: Source): GateOptions {
  const inner = localSources(data).filter((other) => other.id !== id && isWithin(other.location, location));
  return {
    root: location,
    exclude: options.exclude,
    include: options.include,
    own: ownFolders(data),
    nested: inner.map((other) => other.location),
  };
}
