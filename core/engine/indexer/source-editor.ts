import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../api/errors.ts';
import { withoutFinalSlash } from '../../api/locations.ts';
import type { AddSourceRequest, SourceOptions } from '../../api/requests.ts';
import type { Source } from '../../api/status.ts';
import { isWithin } from '../../folders/paths.ts';
import type { StoredSource } from '../data/data.ts';
import { localSources } from '../files/rules.ts';
import type { Indexer } from './indexer.ts';
import type { Session } from './session.ts';

const NO_SUCH_SOURCE = 'There is no such source. It may have been removed.';

export interface SourceEdit {
  source: number;
  location?: string;
  options?: SourceOptions;
}

/** Changes the list of sources, and starts and stops their work to match. */
export class SourceEditor {
  constructor(private readonly indexer: Indexer) {}

  list(): StoredSource[] {
    return this.indexer.data.sources.read().sources;
  }

  find(id: number): StoredSource {
    const source = this.list().find((each) => each.id === id);
    if (!source) throw new UserError(NO_SUCH_SOURCE);
    return source;
  }

  async add(request: AddSourceRequest): Promise<Source> {
    const found = await this.resolve(request);
    return this.indexer.withSession((session) => {
      const { nextId, sources } = this.indexer.data.sources.read();
      const old = sources.find(({ location }) => withoutFinalSlash(location) === withoutFinalSlash(found.location));
      if (old && (old.kind === 'site') !== (found.kind === 'site')) {
        throw new UserError(`${old.location} is a source of another kind already. Remove it first.`);
      }
      // Adding again must not forget what the first time said: that it holds records, or what to leave out.
      const kind = old?.kind === 'records' && found.kind === 'file' ? 'records' : found.kind;
      const { id, location } = old ?? { id: nextId, location: found.location };
      const source = { id, kind, location, options: mergeOptions(old?.options, found.options) };
      return this.put(session, source, old);
    });
  }

  async edit(edit: SourceEdit): Promise<Source> {
    const before = this.find(edit.source);
    const location = edit.location === undefined ? before.location : await this.newPlace(before, edit.location);
    return this.indexer.withSession((session) => {
      const old = this.find(edit.source);
      if (this.list().some((other) => other.id !== old.id && other.location === location)) {
        throw new UserError(`${location} is a source already.`);
      }
      // A list of pages keeps its addresses among its options, and is nothing without them.
      const list = old.kind === 'site' && isAbsolute(old.location) && { depth: 0, seeds: old.options.seeds };
      const options = edit.options ? mergeOptions(list || {}, edit.options) : old.options;
      return this.put(session, { ...old, location, options }, old);
    });
  }

  /** Gives the sources that take over its files. */
  remove(id: number): Promise<number[]> {
    const { data } = this.indexer;
    return this.indexer.withSession(async (session) => {
      if (id >= data.sources.read().nextId) throw new UserError(NO_SUCH_SOURCE);
      // One that is gone already was being removed by a process that died.
      const old = this.list().find((source) => source.id === id);
      await session.stop(id);
      data.sources.change(({ sources }) => ({ sources: sources.filter((source) => source.id !== id) }));
      await session.sweep();
      return old ? this.restartAround(session, [old.location], id) : [];
    });
  }

  cancelCrawl(id: number): Promise<void> {
    return this.indexer.withSession(async (session) => {
      const { paused: _, ...source } = this.find(id);
      if (source.kind !== 'site') throw new UserError(`${source.location} is not a website.`);
      await session.stop(id);
      await session.cancel(source);
      this.store(source);
      this.indexer.start(session, source);
    });
  }

  private async resolve(request: AddSourceRequest): Promise<Omit<Source, 'id'>> {
    const { isWebAddress } = await import('../../crawl/urls.ts');
    const isSite = request.as === 'links' || (!isAbsolute(request.target) && isWebAddress(request.target));
    const kind = await this.indexer.withSession((session) => session.kindOf({ kind: isSite ? 'site' : 'folder' }));
    return kind.resolve(request, this.indexer.browser);
  }

  private async newPlace(source: Source, target: string): Promise<string> {
    if (target === source.location) return target;
    if (source.kind === 'site') throw new UserError('A website cannot be moved. Remove it and add its new address.');
    const { kind, location } = await this.resolve({ target, as: source.kind === 'records' ? 'records' : undefined });
    if (kind !== source.kind)
      throw new UserError(`${target} is not a ${source.kind === 'folder' ? 'folder' : 'file'}.`);
    return location;
  }

  private store(source: StoredSource): void {
    this.indexer.data.sources.change(({ nextId, sources }) => ({
      nextId: Math.max(nextId, source.id + 1),
      sources: [...sources.filter(({ id }) => id !== source.id), source].sort((a, b) => a.id - b.id),
    }));
  }

  private async put(session: Session, source: StoredSource, old?: StoredSource): Promise<Source> {
    const { id, kind, location, options } = source;
    const differs = (pick: (each: Source) => unknown): boolean => !isDeepStrictEqual(old && pick(old), pick(source));
    if (differs((each) => [each.kind, each.location, each.options])) await session.stop(id);
    this.store(source);
    if (old?.location !== location) await this.restartAround(session, [location, old?.location ?? location], id, !old);
    this.indexer.start(session, source, 'update');
    if (old && differs((each) => [each.options.exclude, each.options.include])) session.purgeAfterPass(id);
    return { id, kind, location, options };
  }

  /** The folders around a source that came or went have to leave its files to it, or take them over. */
  private async restartAround(session: Session, places: string[], id: number, onlyRunning = false): Promise<number[]> {
    const around = localSources(this.indexer.data).filter(
      (outer) => outer.id !== id && places.some((place) => isWithin(place, outer.location)),
    );
    for (const outer of around) {
      if ((await session.stop(outer.id)) || !onlyRunning) this.indexer.start(session, outer, 'update');
    }
    return around.map((outer) => outer.id);
  }
}

/** Globs add up, so that adding a folder again never lets in what was left out. */
function mergeOptions(old: SourceOptions = {}, given: SourceOptions): SourceOptions {
  const merged: SourceOptions = { ...old, ...JSON.parse(JSON.stringify(given)) };
  for (const key of ['exclude', 'include'] as const) {
    if (old[key] && given[key]) merged[key] = [...new Set([...old[key], ...given[key]])];
  }
  return merged;
}
