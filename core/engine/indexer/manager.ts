// The changes that only the holder of the writer's lock can make. Other processes call these over the socket.
import { UserError } from '../../api/errors.ts';
import type { AddSourceRequest, Settings } from '../../api/requests.ts';
import type { Source } from '../../api/status.ts';
import type { StoredSource } from '../data/data.ts';
import { DiskFullError, isOutOfSpace } from './disk.ts';
import type { Indexer } from './indexer.ts';
import { checkSettings } from './settings.ts';
import { type SourceEdit, SourceEditor } from './source-editor.ts';
import type { PassRequest } from './source-kind.ts';
import type { LiveStatus } from './source-state.ts';
import { moveIndex, setAside } from './store-folder.ts';

export class Manager {
  /** The sources whose OCR `settled` waits for. */
  private readonly awaitingOcr = new Set<number>();

  private readonly editor: SourceEditor;

  constructor(private readonly indexer: Indexer) {
    this.editor = new SourceEditor(indexer);
  }

  addSource(request: AddSourceRequest): Promise<Source> {
    return this.editor.add(request);
  }

  editSource(edit: SourceEdit): Promise<Source> {
    return this.editor.edit(edit);
  }

  async removeSource({ source }: { source: number }): Promise<void> {
    const heirs = await this.editor.remove(source);
    await this.compact();
    const session = await this.indexer.current();
    await Promise.all(heirs.map((heir) => session?.runners.get(heir)?.settled(false)));
  }

  cancelCrawl({ source }: { source: number }): Promise<void> {
    return this.editor.cancelCrawl(source);
  }

  update({ source, retry, ocr }: { source?: number; retry?: boolean; ocr?: boolean }): Promise<void> {
    return this.run(source, retry ? 'retry' : 'update', ocr);
  }

  /** Carries on with what a holder that has gone was doing. */
  async resume({ source }: { source: number }): Promise<void> {
    if (this.editor.list().some(({ id }) => id === source)) await this.run(source, 'resume');
  }

  async settled({ source, only }: { source?: number; only?: 'local' }): Promise<void> {
    const { indexer } = this;
    const chosen = (): StoredSource[] => this.choose(source).filter(({ kind }) => !only || kind !== 'site');
    // A change of set-up replaces runners, and a rebuild replaces the session.
    for (let waited = new Set<unknown>(); ; ) {
      const session = await indexer.current();
      if (indexer.fault) throw indexer.fault;
      const runners = chosen().flatMap(({ id }) => session?.runners.get(id) ?? []);
      if (runners.every((runner) => waited.has(runner))) break;
      await Promise.all(runners.map((runner) => runner.settled(this.awaitingOcr.has(runner.source.id))));
      waited = new Set(runners);
    }
    for (const { id } of chosen()) this.awaitingOcr.delete(id);
    const paused = source === undefined ? indexer.data.sources.read().paused : indexer.isPaused(source);
    if (paused && !only) throw new UserError('Indexing is paused. Resume it to carry on.');
    const session = await indexer.current();
    if (!session?.readingFiles) await session?.purgeIfDue();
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

  async compact(): Promise<void> {
    const session = await this.indexer.withSession((open) => open);
    const folder = this.indexer.data.indexFolder();
    const purged = await session.purge().catch((error) => {
      if (!(error instanceof DiskFullError || isOutOfSpace(error, folder))) throw error;
    });
    if (!purged) throw new DiskFullError(folder, 'compact');
  }

  /** `generation` is that of the store which was found damaged: another process may have rebuilt it already. */
  rebuild({ generation, damaged }: { generation: number; damaged: boolean }): Promise<void> {
    const { indexer } = this;
    return indexer.inTurn(async () => {
      if (indexer.data.store.read().generation !== generation) return;
      indexer.log.info('The store is set aside, to be rebuilt');
      await indexer.reopenAfter(() => setAside(indexer.data, damaged, indexer.tuning.reserveBytes), true);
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

  private choose(id?: number): StoredSource[] {
    return id === undefined ? this.editor.list() : [this.editor.find(id)];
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
}
