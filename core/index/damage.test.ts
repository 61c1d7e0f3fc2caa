// Seeded mutations of a segment's bytes. `RUNS=100000 npx vitest run damage` is the long run.
import { expect, test } from 'vitest';
import { randomNumbers, SEED } from '../search/testing/arbitraries.ts';
import { SegmentBuilder } from './builder.ts';
import { checkIndex } from './check.ts';
import { documentOf, indexOf } from './testing/test-index.ts';

const QUERIES = ['common', '"common word"', 'w* rare1', '"word common"~3 name:3', 'commmon', 'title:title sort:name'];

test('a damaged segment gives an answer or an error, never a hang or a crash, and fails the check', () => {
  const builder = new SegmentBuilder();
  for (let i = 0; i < 600; i++) {
    const text = `common word${i % 7} word rare${i} ${'running words\n'.repeat(i % 100 === 0 ? 400 : i % 3)}`;
    builder.add(documentOf(`/d/${i}.txt`, { name: `${i}.txt`, title: `title ${i}`, unit: 'line', text }), {
      item: 1,
      source: 1,
    });
  }
  const { bytes: sound, info } = builder.finish(new SharedArrayBuffer(0));
  const random = randomNumbers(SEED);
  const index = indexOf();
  let answered = 0;
  for (let run = 0; run < Number(process.env.RUNS ?? 100); run++) {
    const bytes = Uint8Array.from(sound);
    const start = Math.floor(random() * bytes.length);
    const length = 1 + Math.floor(random() ** 3 * 200);
    for (let at = start; at < start + length; at++)
      bytes[at] = run % 3 === 0 && bytes[at] !== 0xff ? 0xff : bytes[at] ^ (1 + random() * 255);
    const staged = index.writer.stage({ bytes, info });
    try {
      index.writer.commit({ segments: [staged], put: [{ location: '/d', id: 1, source: 1, stamp: '' }] });
    } catch {
      index.writer.discard([staged]);
      continue;
    }
    for (const query of QUERIES) {
      try {
        for (const hit of index.search(query).hits.slice(0, 1))
          index.searcher.preview({ location: hit.location, query });
        answered++;
      } catch (error) {
        expect(error).toBeInstanceOf(Error);
      }
    }
    if (index.reader.snapshot().parts.length > 0) expect(checkIndex(index.reader)).toHaveLength(1);
    index.writer.commitMerge([staged.id], []);
  }
  expect(answered).toBeGreaterThan(0);
  expect(process.memoryUsage().rss).toBeLessThan(1 << 30);
}, 3_600_000);
