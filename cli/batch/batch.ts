// One build and search in a store of its own: the usual engine, with another analyzer, scorer and crawl policy.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../../core/api/errors.ts';
import type { Engine } from '../../core/engine/engine.ts';
import { exportText } from '../../core/engine/export/export.ts';
import { fromSnapshot, inChunks } from '../../core/engine/export/stream.ts';
import { withEngine } from '../engine.ts';
import { interruptible, plainMessage, QuietExit, stopRequested } from '../exit.ts';
import { tell } from '../terminal/output.ts';
import { writeWhole } from '../write-whole.ts';
import { BATCH_FLAGS, type BatchFlags, parseFlags } from './flags.ts';
import { countsJson, indexJson, resultsJson } from './reports.ts';
import { type Answer, answerFile } from './search.ts';
import { type Found, textFiles } from './texts.ts';

/** Each thread has a heap of its own, and more than this would only take turns. */
const MOST_THREADS = 16;

export async function batch(words: string[]): Promise<void> {
  const { flags, notes, faults } = parseFlags(words);
  for (const note of notes) tell(`dowser: ${note}`);
  const usual = flags.html !== undefined || flags.server !== undefined ? BATCH_FLAGS.threads.fallback : 1;
  const threads = Math.min(flags.threads ?? usual, MOST_THREADS);
  const folder = mkdtempSync(join(tmpdir(), 'dowser-batch-'));
  const data = join(folder, 'built');
  const documents = join(folder, 'documents.jsonl');
  try {
    await withEngine('command', { data, tuning: { analyzer: 'stems', workers: threads } }, async (engine) => {
      await buildAndWrite(engine, data, flags, threads, faults);
      if (flags.server !== undefined) await writeWhole(documents, exportText(engine, { what: 'documents' }));
    });
    if (flags.server !== undefined) {
      for (const fault of faults.splice(0)) tell(`dowser: ${fault}`);
      await serveDocuments(documents, join(folder, 'served'), flags.server);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  if (faults.length > 0) throw new UserError(faults.join('\n'));
}

/** An index of bare stems has no words as written, which phrases and marked snippets need, so this indexes anew. */
function serveDocuments(documents: string, data: string, port: number): Promise<void> {
  return withEngine('resident', { data }, async (engine) => {
    const { serveUntil } = await import('../serve/server.ts');
    await engine.api.addSource({ target: documents, as: 'records' });
    await interruptible(engine.api.settled({}));
    await serveUntil(stopRequested(), engine, { host: '127.0.0.1', port });
  });
}

/** A flag that fails adds to `faults`, and the others still do their work. */
async function buildAndWrite(
  engine: Engine,
  data: string,
  flags: BatchFlags,
  threads: number,
  faults: string[],
): Promise<void> {
  async function step(flag: keyof BatchFlags, work: (value: string) => Promise<unknown>): Promise<void> {
    try {
      if (flags[flag] !== undefined) await work(`${flags[flag]}`);
    } catch (error) {
      if (error instanceof QuietExit) throw error;
      faults.push(`-${flag}: ${plainMessage(error as Error)}`);
    }
  }

  await step('text', (path) => addAll(engine, textFiles(path)));
  await step('html', async (seed) => {
    const { crawlInOrder } = await import('../../core/crawl/batch.ts');
    await addAll(engine, crawlInOrder(seed, { limit: flags.crawl ?? 1, connections: threads }));
  });
  const reader = await engine.reader();
  let answers: Answer[] = [];
  await step('query', async (path) => {
    answers = await answerFile(reader, path, { folder: join(data, 'index'), threads, prefix: flags.partial ?? false });
  });
  await step('counts', (path) => writeWhole(path, fromSnapshot(reader, countsJson)));
  await step('index', (path) => writeWhole(path, fromSnapshot(reader, indexJson)));
  await step('results', (path) => writeWhole(path, inChunks(resultsJson(answers))));
}

function addAll(engine: Engine, found: Iterable<Found> | AsyncIterable<Found>): Promise<void> {
  async function* readable(): AsyncIterable<{ location: string; text: string }> {
    for await (const one of found) {
      if ('text' in one) yield one;
      else tell(`dowser: Skipped ${one.location}: ${one.problem}`);
    }
  }
  return engine.addTexts(readable());
}
