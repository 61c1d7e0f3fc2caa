import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bin } from '../../package.json';
import { type CorpusName, corpusFolder } from './corpora.ts';
import { type Finished, run } from './processes.ts';

/** The built `dowser` command: the benchmark measures what users run. */
export const DOWSER = join(import.meta.dirname, '../..', bin.dowser);

type Indexable = Exclude<CorpusName, 'site'>;

/** Some hosts take back the page cache within a minute, and then a figure would be that of the disk. */
export async function readIntoCache(folder: string): Promise<void> {
  await run('find', [folder, '-type', 'f', '-exec', 'cksum', '{}', '+']);
}

/** What the suites of one run share. */
export class Bench {
  constructor(
    private readonly cache: string,
    private readonly work: string,
    /** Seeds every random choice. */
    readonly seed: number,
  ) {}

  /** The folder of a corpus, which must not be changed. `passages` holds passages.jsonl. */
  corpus(name: CorpusName): string {
    return corpusFolder(this.cache, name);
  }

  /** An empty folder that goes when the run ends. */
  scratch(name: string): string {
    const folder = join(this.work, name);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  /** Fills a scratch folder for the first suite that asks; later ones get that folder and result. */
  async once<Result extends object>(
    name: string,
    fill: (folder: string) => Promise<Result>,
  ): Promise<Result & { folder: string }> {
    const record = join(this.work, `${name}.json`);
    if (!existsSync(record)) writeFileSync(record, JSON.stringify(await fill(this.scratch(name))));
    return { ...JSON.parse(readFileSync(record, 'utf8')), folder: join(this.work, name) };
  }

  dowser(data: string, ...args: string[]): Promise<Finished> {
    return run(process.execPath, [DOWSER, ...args], { env: { DOWSER_DATA: data } });
  }

  /** What to index for a corpus, read once so that neither side pays for filling the page cache. */
  async cached(name: Indexable): Promise<string> {
    await readIntoCache(this.corpus(name));
    return name === 'passages' ? this.passages : this.corpus(name);
  }

  get passages(): string {
    return join(this.corpus('passages'), 'passages.jsonl');
  }

  /** A data folder with one corpus added, and what adding it took. Suites share it: leave it as it is. */
  indexed(name: Indexable): Promise<Finished & { folder: string }> {
    const flags = name === 'passages' ? ['--records'] : [];
    return this.once(`dowser-${name}`, async (data) => this.dowser(data, 'add', await this.cached(name), ...flags));
  }

  /** A data folder with one corpus added, which the caller may change until the next copy is made. */
  async copyOfIndexed(name: Indexable): Promise<string> {
    const { folder } = await this.indexed(name);
    const copy = this.scratch('copy');
    await run('cp', ['-a', `${folder}/.`, copy]);
    return copy;
  }

  /** A JSON Lines file with the text of each document, as Dowser reads it. */
  async documents(name: Indexable): Promise<string> {
    if (name === 'passages') return this.passages;
    const { folder: data } = await this.indexed(name);
    const file = (folder: string): string => join(folder, 'documents.jsonl');
    const exported = await this.once(`documents-${name}`, (folder) =>
      this.dowser(data, 'export', '--output', file(folder)),
    );
    return file(exported.folder);
  }

  /** How many documents match a query. */
  async matches(data: string, query: string): Promise<number> {
    return JSON.parse((await this.dowser(data, 'search', '--json', '--match', 'all', '--', query)).stdout).total;
  }
}
