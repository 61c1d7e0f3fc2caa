// The changes that only the holder of the writer's lock can make. Other processes call these over the socket.
import { isAbsolute } from 'node:path';
import { UserError } from '../../api/errors.ts';
import type { AddSourceRequest, Settings, SourceOptions } from '../../api/requests.ts';
import type { Source } from '../../api/status.ts';
import { isWithin } from '../../folders/paths.ts';
import type { StoredSource } from '../data/data.ts';
import { localSources } from '../files/rules.ts';
import { DiskFullError } from './disk.ts';
import type { Indexer } from './indexer.ts';
import type { Session } from './session.ts';
import { checkSettings } from './settings.ts';
import type { PassRequest } from './source-kind.ts';
import type { LiveStatus } from './source-state.ts';
import { moveIndex, setAside } from './store-folder.ts';

const NO_SUCH_SOURCE = 'There is no such source. It may have been removed.';

export class Manager {
  /** The sources whose OCR `settled` waits for. */
  private readonly awaitingOcr = new Set<number>();

  constructor(private readonly indexer: Indexer) {}

  async addSource(request: AddSourceRequest): Promise<Source> {
    const found = await this.resolve(request);
    return this.indexer.withSession((session) => {
      const { nextId, sources } = this.indexer.data.sources.read();
      const old = sources.find(({ location }) => location === found.location);
      if (old && (old.kind === 'site') !== (found.kind === 'site')) {
        throw new UserError(`${old.location} is a source of another kind already. Remove it first.`);
      }
      // Adding again must not forget what the first time said: that it holds records, or what to leave out.
      const kind = old?.kind === 'records' && found.kind === 'file' ? 'records' : found.kind;
      const source = { ...found, kind, id: old?.id ?? nextId, options: mergeOptions(old?.options, found.options) };
      return this.put(session, source, old);
    });
  }

  async editSource(edit: { source: number; location?: string; options?: SourceOptions }): Promise<Source> {
    const before = this.find(edit.source);
    const location = edit.location === undefined ? before.location : await this.newPlace(before, edit.location);
    return this.indexer.withSession((session) => {
      const old = this.find(edit.source);
      if (this.list().some((other) => other.id !== old.id && other.location === location)) {
        throw new UserError(`${location} is a source already.`);
      }
      return this.put(session, { ...old, location, options: edit.options ?? old.options }, old);
    });
  }

  async removeSource({ source: id }: { source: number }): Promise<void> {
    const { data } = this.indexer;
    const heirs = await this.indexer.withSession(async (session) => {
      // One that is gone already was being removed by a process that died.
      if (id >= data.sources.read().nextId) throw new UserError(NO_SUCH_SOURCE);
      const old = this.list().find((source) => source.id === id);
      await session.stop(id);
      data.sources.change(({ sources }) => ({ sources: sources.filter((source) => source.id !== id) }));
      await session.sweep();
      return old ? this.restartAround(session, [old.location], id) : [];
    });
    await this.compact();
    const session = await this.indexer.current();
    await Promise.all(heirs.map((heir) => session?.runners.get(heir)?.settled(false)));
  }

  update({ source, retry, ocr }: { source?: number; retry?: boolean; ocr?: boolean }): Promise<void> {
    return this.run(source, retry ? 'retry' : 'update', ocr);
  }

  /** Carries on with what a holder that has gone was doing. */
  async resume({ source }: { source: number }): Promise<void> {
    if (this.list().some(({ id }) => id === source)) await this.run(source, 'resume');
  }

  async settled({ source, only }: { source?: number; only?: 'local' }): Promise<void> {
    const { indexer } = this;
    const chosen = (): StoredSource[] => this.choose(source).filter(({ kind }) => !only || kind !== 'site');
    // A change of set-up replaces runners, and a rebuild replaces the session.
    for (let waited = new Set<unknown>(); ; ) {
      const session = await indexer.current();
      if (indexer.fault) throw indexer.fault;
      const runners = chosen().flatMap(({ id }) =>
        session?.runners.has(id) ? [{ id, runner: session.runners.get(id) }] : [],
      );
      if (runners.every(({ runner }) => waited.has(runner))) break;
      await Promise.all(runners.map(({ id, runner }) => runner?.settled(this.awaitingOcr.has(id))));
      waited = new Set(runners.map(({ runner }) => runner));
    }
    for (const { id } of chosen()) this.awaitingOcr.delete(id);
    const paused = source === undefined ? indexer.data.sources.read().paused : indexer.isPaused(source);
    if (paused && !only) throw new UserError('Indexing is paused. Resume it to carry on.');
    if (indexer.data.store.read().purgeDue) await (await indexer.current())?.purge();
  }

  setPaused({ source, paused }: { source?: number; paused: boolean }): Promise<void> {
    const { indexer } = this;
    return indexer.withSession(async (session) => {
      const chosen = this.choose(source);
      const mark = (each: StoredSource): StoredSource => (each.id === source ? { ...each, paused } : each);
      indexer.data.sources.change(({ sources }) =>
        source === undefined ? { paused } : { sources: sources.map(mark) },
      );
      if (paused) await Promise.all(chosen.map(({ id }) => indexer.stop(session, id)));
      else for (const each of chosen) if (!session.runners.has(each.id)) indexer.start(session, each);
    });
  }

  cancelCrawl({ source: id }: { source: number }): Promise<void> {
    return this.indexer.withSession(async (session) => {
      const { paused: _, ...source } = this.find(id);
      if (source.kind !== 'site') throw new UserError(`${source.location} is not a website.`);
      await session.stop(id);
      await session.cancel(source);
      this.store(source);
      this.indexer.start(session, source);
    });
  }

  async compact(): Promise<void> {
    const session = await this.indexer.withSession((open) => open);
    if (!(await session.purge())) throw new DiskFullError(this.indexer.data.indexFolder(), 'compact');
  }

  /** `generation` is that of the store which was found damaged: another process may have rebuilt it already. */
  rebuild({ generation, damaged }: { generation: number; damaged: boolean }): Promise<void> {
    const { indexer } = this;
    return indexer.inTurn(async () => {
      if (indexer.data.store.read().generation !== generation) return;
      indexer.log.info('The store is set aside, to be rebuilt');
      await indexer.reopenAfter(() => setAside(indexer.data, damaged), true);
    });
  }

  changeSettings(changes: Partial<Settings>): Promise<Settings> {
    const { indexer } = this;
    const { data } = indexer;
    return indexer.inTurn(async () => {
      const { indexFolder, ...rest } = checkSettings(data, changes, indexer.tuning.reserveBytes);
      if (indexFolder !== undefined && indexFolder !== data.settings.read().indexFolder) {
        await indexer.reopenAfter(() => moveIndex(data, indexFolder));
      }
      const settings = data.settings.change(() => rest);
      indexer.setOnBattery();
      return settings;
    });
  }

  async setOnBattery({ onBattery }: { onBattery: boolean }): Promise<void> {
    this.indexer.setOnBattery(onBattery);
  }

  async live(): Promise<LiveStatus> {
    return this.indexer.live;
  }

  private list(): StoredSource[] {
    return this.indexer.data.sources.read().sources;
  }

  private find(id: number): StoredSource {
    const source = this.list().find((each) => each.id === id);
    if (!source) throw new UserError(NO_SUCH_SOURCE);
    return source;
  }

  private choose(id?: number): StoredSource[] {
    return id === undefined ? this.list() : [this.find(id)];
  }

  private run(id: number | undefined, mode: PassRequest['mode'], ocr = false): Promise<void> {
    return this.indexer.withSession((session) => {
      for (const source of this.choose(id)) {
        this.indexer.start(session, source, mode);
        if (!ocr) continue;
        this.awaitingOcr.add(source.id);
        session.runners.get(source.id)?.refine();
      }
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
    const { paused: _, ...plain } = source;
    const differs = (pick: (each: Source) => unknown): boolean =>
      JSON.stringify(old && pick(old)) !== JSON.stringify(pick(source));
    if (differs(({ kind, location, options }) => [kind, location, options])) await session.stop(source.id);
    this.store(source);
    if (old?.location !== source.location)
      await this.restartAround(session, [source.location, old?.location ?? source.location], source.id, !old);
    this.indexer.start(
      session,
      source,
      differs(({ options }) => options) || source.kind !== 'site' ? 'update' : 'resume',
    );
    if (old && differs(({ options }) => [options.exclude, options.include])) this.purgeAfterPass(source.id);
    return plain;
  }

  /** What a new rule covers leaves the disk too. */
  private purgeAfterPass(source: number): void {
    this.indexer.data.store.change(() => ({ purgeDue: true }));
    this.settled({ source }).catch(() => {});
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
