import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tree } from '../../folders/testing/tree.ts';
import { entryOf } from '../../folders/walk.ts';
import { addRecords } from '../pool/read-file.ts';
import { readChange } from './change-reader.ts';
import { Meter } from './meter.ts';

test('progress moves inside a records file, counted in records', async () => {
  const line = (_, index) => JSON.stringify({ id: 1000 + index, text: 'heron '.repeat(500) });
  const path = join(tree({ 'r.jsonl': Array.from({ length: 100 }, line).join('\n') }), 'r.jsonl');
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const seen = [];
  const meter = new Meter({ count: 1, cost: 1, skipped: 0 }, ({ done, queued }) => seen.push([done, queued]));
  // A worker that takes 8 ms for each record.
  const bench = { add: () => vi.advanceTimersByTime(8) };
  const intake = { buildParts: async (_, jobs) => ({ result: jobs.map((job) => addRecords(job, bench)), keep() {} }) };
  const source = { id: 1, kind: 'records', location: path, options: {} };
  await readChange({ source, intake, workers: 1, meter }, { entry: entryOf(path, statSync(path)) }, { cost: 1 });
  expect(seen).toEqual([25, 50, 75, 100].map((done) => [done, 100 - done]));
});
