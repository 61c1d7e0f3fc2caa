import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type CorpusName, corpusFolder } from './corpora.ts';
import { type Finished, run } from './processes.ts';

/** The built `dowser` command: the benchmark measures what users run. */
export const DOWSER = createRequire(import.meta.url).resolve('#dist/dowser.js');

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

  /** A data folder with one corpus added, and what adding it took. Suites share it: leave it as it is. */
  indexed(name: 'passages' | 'code' | 'home'): Promise<Finished & { folder: string }> {
    const corpus = this.corpus(name);
    const target = name === 'passages' ? ['--records', join(corpus, 'passages.jsonl')] : [corpus];
    return this.once(`dowser-${name}`, async (data) => {
      // Whichever side reads a corpus first would otherwise pay for filling the page cache.
      await run('find', [corpus, '-type', 'f', '-exec', 'cksum', '{}', '+']);
      return this.dowser(data, 'add', ...target);
    });
  }
}
