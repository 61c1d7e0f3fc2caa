import type { Source } from '../../api/status.ts';
import { IndexReader } from '../../index/reader.ts';
import { Searcher } from '../../search/searcher.ts';
import type { Data } from '../data/data.ts';

/** How long what the data folder's files said is trusted, so that a run of queries does not look each time. */
const TRUST_MS = 50;

export interface Opened {
  reader: IndexReader;
  searcher: Searcher;
  sources: Source[];
}

/** This process's reader of the store, which follows the store when it is moved or rebuilt. */
export class View {
  /** That of the store which was opened last, or failed to open. */
  generation = 0;
  private opened?: Opened;
  private folder?: string;
  private checked = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly data: Data,
    private readonly readOnly: boolean,
  ) {}

  open(): Opened {
    const now = Date.now();
    if (this.opened && Math.abs(now - this.checked) < TRUST_MS) return this.opened;
    const folder = this.data.presentIndexFolder();
    const { generation } = this.data.store.read();
    const { sources } = this.data.sources.read();
    if (folder !== this.folder || generation !== this.generation) void this.close();
    this.folder = folder;
    this.generation = generation;
    const reader = this.opened?.reader ?? IndexReader.open(folder, { readOnly: this.readOnly });
    this.opened = { reader, searcher: this.opened?.searcher ?? new Searcher(reader), sources };
    this.checked = now;
    return this.opened;
  }

  /** Something has changed: look at the files again. */
  expire(): void {
    this.checked = Number.NEGATIVE_INFINITY;
  }

  async close(): Promise<void> {
    const { opened } = this;
    this.opened = undefined;
    await opened?.reader.close();
  }
}
