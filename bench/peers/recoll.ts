import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Bench } from '../harness/bench.ts';
import { type Finished, need, run } from '../harness/processes.ts';

/** Brings the index in `folder` up to date. */
export function recollPass(folder: string): Promise<Finished> {
  return run('recollindex', ['-c', folder]);
}

/**
 * Reading `code` would take Recoll longer than all the rest of the benchmark, and only its no-change pass is timed
 * there. So it gets the files' names alone, which can only make that pass quicker.
 */
export function recollIndex(bench: Bench, name: 'home' | 'code'): Promise<Finished & { folder: string }> {
  need('recollindex', 'recollcmd');
  need('pdftotext', 'poppler-utils');
  return bench.once(`recoll-${name}`, async (folder) => {
    const cores = availableParallelism();
    const settings = {
      topdirs: `"${await bench.cached(name)}"`,
      thrQSizes: '2 2 2',
      thrTCounts: `${cores} ${cores} 1`,
      idxflushmb: 100,
      noaspell: 1,
      loglevel: 1,
      ...(name === 'code' && { indexedmimetypes: 'application/x-none', usesystemfilecommand: 0 }),
    };
    const lines = Object.entries(settings).map(([key, value]) => `${key} = ${value}\n`);
    writeFileSync(join(folder, 'recoll.conf'), lines.join(''));
    return recollPass(folder);
  });
}

export async function recollMatches(folder: string, query: string): Promise<number> {
  const { stdout } = await run('recollq', ['-c', folder, '-Q', query]);
  return Number(/^(\d+) results/m.exec(stdout)?.[1]);
}
