import type { Api } from '../api/contract.ts';
import type { PageImage } from '../api/documents.ts';
import { UserError } from '../api/errors.ts';
import type { Status } from '../api/status.ts';
import { DamagedStoreError } from '../index/errors.ts';
import { Data } from './data/data.ts';
import { dataFolder } from './data/folder.ts';
import { Histories } from './data/history.ts';
import type { LiveStatus } from './indexer/source-state.ts';
import type { Link } from './link/link.ts';
import { REBUILT } from './reading/messages.ts';
import type { PageImages } from './reading/page-images.ts';
import type { StatusBuilder } from './reading/status.ts';
import { type Opened, View } from './reading/view.ts';
import type { EngineOptions } from './types.ts';

/** What the methods of one open engine share: the view for reading, and the link for changing. */
export class Runtime {
  readonly data: Data;
  readonly histories: Histories;
  readonly listeners = new Set<(status: Status) => void>();
  private readonly view: View;
  private linking?: Promise<Link>;
  private pageImages?: PageImages;
  private statusBuilder?: StatusBuilder;
  /** The generation of the store that the user has been told about. */
  private generation: number;
  private closing?: Promise<void>;
  private onBattery = false;

  constructor(private readonly options: EngineOptions) {
    this.data = new Data(dataFolder(options.data));
    this.histories = new Histories(this.data.folder);
    this.view = new View(this.data, options.role === 'reader');
    this.generation = this.data.store.read().generation;
  }

  /** Looks at the store, having it rebuilt first if it turns out to be damaged. */
  async read<Result>(look: (opened: Opened) => Result | Promise<Result>): Promise<Result> {
    if (this.closing) throw new UserError('Dowser is closing.');
    try {
      return await look(this.view.open());
    } catch (error) {
      if (!(error instanceof DamagedStoreError) || (await this.isSound())) throw error;
      await this.repair();
      return look(this.view.open());
    }
  }

  readonly change: Link['call'] = async (name, input): Promise<never> => {
    if (this.options.role === 'reader') throw new UserError('The index is open for reading only.');
    try {
      return (await (await this.link()).call(name, input)) as never;
    } finally {
      this.view.expire();
      this.noticeRebuild();
    }
  };

  link(): Promise<Link> {
    this.linking ??= this.newLink();
    return this.linking;
  }

  setOnBattery(onBattery: boolean): void {
    this.onBattery = onBattery;
    void this.linking?.then((link) => link.setOnBattery(onBattery));
  }

  async stayConnected(): Promise<void> {
    await this.options.indexAfter;
    if (!this.closing) (await this.link()).stayConnected();
  }

  async status(only?: number[]): Promise<Status> {
    const { StatusBuilder, limitStatus } = await import('./reading/status.ts');
    const link = await this.linking;
    // A resident is about to connect, and will announce what it hears then.
    const isStarting = this.options.role === 'resident' && !link;
    let live: LiveStatus | undefined;
    if (link?.connected) live = await link.freshLive();
    else if (!isStarting) live = await (await import('./link/socket.ts')).peek(this.data.folder);
    this.statusBuilder ??= new StatusBuilder(this.data);
    const builder = this.statusBuilder;
    this.view.expire();
    const status = await this.read(({ reader }) => builder.build(reader, live));
    if (!isStarting || status.sources.every(({ state }) => state !== 'paused')) return limitStatus(status, only);
    // Only the indexer can tell a source that it is about to resume from one that is paused.
    (await this.link()).stayConnected();
    return this.status(only);
  }

  async original(location: string, only?: number[]): Promise<{ name: string; bytes: Uint8Array }> {
    const { findOriginal, readOriginalFile } = await import('./reading/originals.ts');
    const file = await this.read((opened) => findOriginal(opened, location, only));
    return { name: file.name, bytes: await readOriginalFile(file) };
  }

  async pageImage(
    { location, page, query = '', prefix = false }: Parameters<Api['pageImage']>[0],
    only?: number[],
  ): Promise<PageImage> {
    const { findOriginal } = await import('./reading/originals.ts');
    const { PageImages } = await import('./reading/page-images.ts');
    const file = await this.read((opened) => findOriginal(opened, location, only));
    this.pageImages ??= new PageImages();
    const store = { indexFolder: this.data.indexFolder(), readOnly: this.options.role === 'reader' };
    return this.pageImages.draw({ file, page, query, prefix, ...store });
  }

  close(): Promise<void> {
    this.pageImages?.close();
    this.closing ??= this.view.close().then(async () => (await this.linking)?.close());
    return this.closing;
  }

  private async newLink(): Promise<Link> {
    const { Link } = await import('./link/link.ts');
    const link = new Link(this.data.folder, this.options, () => this.announce());
    link.setOnBattery(this.onBattery);
    return link;
  }

  /** A second opinion, since a rebuild can mean days of crawling and a fault in one query must not cause it. */
  private async isSound(): Promise<boolean> {
    const { checkIndex } = await import('../index/check.ts');
    try {
      return checkIndex(this.view.open().reader).length === 0;
    } catch {
      return false;
    }
  }

  /** Waits for files but not for sites, and in a resident for neither: there, results come in as they are read. */
  private async repair(): Promise<void> {
    const { role } = this.options;
    const { generation } = this.view;
    await this.view.close();
    const link = await (role === 'reader' ? this.newLink() : this.link());
    try {
      await link.call('rebuild', { generation, damaged: true });
      this.noticeRebuild();
      if (role !== 'resident') await link.call('settled', { only: 'local' });
    } finally {
      if (role === 'reader') await link.close();
    }
  }

  private noticeRebuild(): void {
    const { generation, rebuilt } = this.data.store.read();
    if (generation !== this.generation && rebuilt) this.options.onNotice?.(REBUILT);
    this.generation = generation;
  }

  private announce(): void {
    if (this.closing) return;
    this.noticeRebuild();
    // Even with no listener: a reader that is not used would keep a compacted file, and its text, on the disk.
    if (this.listeners.size === 0 && this.options.role !== 'resident') return;
    this.status().then(
      (status) => {
        for (const listener of this.listeners) listener(status);
      },
      // Whoever asks next gets the error.
      () => {},
    );
  }
}
