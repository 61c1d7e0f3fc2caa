import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { extract } from '../../extract/extract.ts';
import type { IndexReader } from '../../index/reader.ts';
import type { Bench, CopyJob, Job, WorkerSetup } from './jobs.ts';
import { addFile, addName, addRecords } from './read-file.ts';

const KEEP_STORE_MS = 100;

/** Does each kind of job inside a worker. What a kind needs is loaded with the first job of that kind. */
export class Workshop {
  private extract?: typeof extract;
  private reader?: IndexReader;
  private closing?: NodeJS.Timeout;

  constructor(private readonly setup: WorkerSetup) {}

  async run(job: Job, bench: Bench): Promise<unknown> {
    if (job.kind === 'copy' || job.kind === 'merge') clearTimeout(this.closing);
    switch (job.kind) {
      case 'file':
        this.extract ??= await this.loadExtractor();
        return addFile(job, bench, this.extract);
      case 'name':
        return addName(job, bench);
      case 'records':
        return addRecords(job, bench);
      case 'page':
        return (await import('../../crawl/read-page.ts')).readPage(job.page, bench.add, bench.heartbeat);
      case 'text':
        return bench.add({ location: job.location, name: '', type: 'text', text: job.text, modified: 0, size: 0 });
      case 'copy':
        return copy(job, bench, await this.store());
      case 'merge':
        for (const { document, ...owner } of (await this.store()).snapshot().stored(job)) bench.add(document, owner);
    }
  }

  /** Lets go of the store once no batch follows, so that compaction can delete its file. */
  rest(): void {
    if (!this.reader) return;
    clearTimeout(this.closing);
    this.closing = setTimeout(() => {
      void this.reader?.close();
      this.reader = undefined;
    }, KEEP_STORE_MS);
  }

  private async loadExtractor(): Promise<typeof extract> {
    const { extractor } = this.setup;
    return (await (extractor ? import(pathToFileURL(extractor).href) : import('../../extract/extract.ts'))).extract;
  }

  private async store(): Promise<IndexReader> {
    this.reader ??= (await import('../../index/reader.ts')).IndexReader.open(this.setup.indexFolder);
    return this.reader;
  }
}

function copy({ item, anchors, move }: CopyJob, bench: Bench, reader: IndexReader): { documents: number } {
  let documents = 0;
  for (const { document } of reader.snapshot().stored({ items: [item] })) {
    if (anchors) document.anchors = anchors;
    if (move && document.location.startsWith(move.from)) {
      if (document.location === move.from) document.name = basename(move.to);
      document.location = move.to + document.location.slice(move.from.length);
    }
    bench.add(document);
    documents++;
  }
  return { documents };
}
