import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ScanSearch } from '../search/scan.ts';
import * as arbitrary from '../search/testing/arbitraries.ts';
import { MAX_TEXT_BYTES, SegmentBuilder } from './builder.ts';
import { checkIndex } from './check.ts';
import { DamagedStoreError, NewerStoreError } from './errors.ts';
import { IndexReader } from './reader.ts';
import { documentOf, indexOf, TestIndex } from './testing/test-index.ts';
import { IndexWriter } from './writer.ts';

const someLocations = fc.subarray(arbitrary.LOCATIONS, { maxLength: 3 });
const someDocuments = fc.array(arbitrary.document, { minLength: 1, maxLength: 6 });
const step = fc.oneof(
  { arbitrary: fc.record({ add: someDocuments }), weight: 4 },
  fc.record({ remove: someLocations }),
  fc.record({ merge: fc.nat(255), meanwhile: fc.record({ add: someDocuments, remove: someLocations }) }),
  fc.record({ abandon: someDocuments }),
  fc.constantFrom({ reopen: true }, { compact: true }),
);

test('agrees with the scan search over random adds, replacements, deletions, merges and reopenings', async () => {
  const searches = fc.array(arbitrary.search, { minLength: 12, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 10 }), searches, async (steps, requests) => {
      const index = new TestIndex();
      const model = new Map();
      const change = ({ add = [], remove = [] }) => {
        if (add.length > 0) index.add(add);
        for (const document of add) model.set(document.location, document);
        index.remove(...remove);
        for (const location of remove) model.delete(location);
      };
      try {
        for (const next of steps) {
          if (next.meanwhile) {
            const ids = index.reader.snapshot().parts.map((part) => part.state.id);
            const finish = index.startMerge(ids.filter((_, at) => next.merge & (1 << at)));
            change(next.meanwhile);
            finish();
          } else if (next.abandon) index.stage(next.abandon);
          else if (next.reopen) await index.reopen();
          else if (next.compact) index.writer.compact();
          else change(next);
          const scan = new ScanSearch(model.values());
          for (const { query, ...options } of requests) {
            const expected = scan.search(query, options).sort();
            expect(index.found(query, options), query).toEqual(expected);
            expect(index.search(query, { ...options, rank: 'bm25', literal: true }).total, query).toBe(expected.length);
          }
        }
        expect(checkIndex(index.reader)).toEqual([]);
        expect(index.reader.snapshot().documents).toBe(model.size);
      } finally {
        await index.destroy();
      }
    }),
    { seed: arbitrary.SEED, numRuns: Number(process.env.RUNS ?? 40) },
  );
}, 600_000);

describe('storing', () => {
  test('gives back each document as it was added', () => {
    const full = documentOf('/a/😀 x.xlsx', {
      name: '😀 x.xlsx',
      id: '7',
      title: 'Titre',
      author: 'Ada',
      type: 'spreadsheet',
      unit: 'sheet',
      sectionNames: ['One', 'Two'],
      headings: ['H'],
      anchors: ['link'],
      summary: 'S',
      crawled: 5,
      modified: -86_400_000,
      size: 2 ** 40,
      text: `${'long text '.repeat(20_000)}\fend`,
    });
    const documents = [full, documentOf('/a/😁', ''), documentOf('/a/b', 'short')];
    const stored = [...indexOf(documents).reader.snapshot().stored()];
    expect(stored.map(({ document }) => ({ ...document, text: String(document.text) }))).toEqual(documents);
  });

  test('reads a large text anew after one of the same size', () => {
    const padded = (words) => words.padEnd(5 << 20);
    const index = indexOf({ '/first': padded('same same') }).add({ '/second': padded('left west') });
    expect(index.found('left west')).toEqual(['/second']);
  });

  test('shows nothing of a staged segment, and drops it at the next opening', async () => {
    const index = indexOf({ '/kept': 'kept' });
    index.stage([documentOf('/lost', 'lost words '.repeat(50_000))]);
    expect(index.found('lost')).toEqual([]);
    await index.reopen();
    index.writer.compact();
    expect(index.writer.item('/lost')).toBeUndefined();
    expect(index.writer.bytesOnDisk).toBeLessThan(60_000);
    expect(index.found('kept')).toEqual(['/kept']);
  });

  test('commits nothing of a change that fails', () => {
    const index = indexOf({ '/a': 'before' });
    const changes = index.stage([documentOf('/a', 'after')]);
    const unwritable = {
      get value() {
        throw new Error('no');
      },
      table: 't',
      key: 'k',
    };
    expect(() => index.writer.commit({ ...changes, rows: [unwritable] })).toThrow('no');
    expect([index.found('before'), index.found('after')]).toEqual([['/a'], []]);
    index.writer.commit(changes);
    expect([index.found('before'), index.found('after')]).toEqual([[], ['/a']]);
  });

  test('keeps rows and items under keys of any length', () => {
    const long = `/${'é'.repeat(3000)}`;
    const index = indexOf({ [`${long}/a`]: 'one', [`${long}/b`]: 'two' });
    index.writer.commit({ rows: ['b', 'a', 'ab'].map((key) => ({ table: 't', key, value: key })) });
    expect([...index.reader.items(`${long}/b`)].map((item) => item.location)).toEqual([`${long}/b`]);
    expect([...index.reader.rows('t', 'a')].map((row) => row.value)).toEqual(['a', 'ab']);
    index.remove(`${long}/a`);
    expect(index.found('one OR two')).toEqual([`${long}/b`]);
  });

  test('a held snapshot outlives commits and a compaction', async () => {
    const index = indexOf({ '/a': 'old' });
    const item = index.reader.item('/a');
    await index.reader.hold(async (snapshot) => {
      index.add({ '/a': 'new' });
      index.writer.compact();
      expect(index.found('new')).toEqual(['/a']);
      await new Promise((resolve) => setTimeout(resolve, 5));
      expect([...snapshot.stored()].map(({ document }) => String(document.text))).toEqual(['old']);
      expect([snapshot.item('/a'), ...snapshot.items()]).toEqual([item, item]);
    });
  });

  test('a purge and a compaction leave no trace of removed text', () => {
    const index = indexOf({ '/public': 'plain', '/secretplace': 'swordfishpassword' });
    index.remove('/secretplace');
    index.startMerge(index.writer.planMerge({ purge: true }))();
    index.writer.compact();
    const bytes = Buffer.concat(readdirSync(index.folder).map((name) => readFileSync(join(index.folder, name))));
    expect(['swordfish', 'secretplace', 'public'].map((text) => bytes.includes(text))).toEqual([false, false, true]);
  });

  test('merges keep the number of segments low over many small commits', () => {
    const index = indexOf();
    for (let i = 0; i < 100; i++) {
      index.add({ [`/${i}`]: `word ${i}` });
      for (let ids = index.writer.planMerge(); ids; ids = index.writer.planMerge()) index.startMerge(ids)();
      expect(index.reader.snapshot().parts.length).toBeLessThan(5);
    }
    expect(index.found('word')).toHaveLength(100);
  });

  test.each([
    ['too small to sort in', 64],
    ['too small for the segment', 8192],
    ['ample', 1 << 20],
  ])('builds the same segment in a used room that is %s', (_, size) => {
    const build = (room) => {
      const builder = new SegmentBuilder();
      for (let i = 0; i < 300; i++) builder.add(documentOf(`/${i}`, `running runs word${i}`), { item: 1, source: 1 });
      return builder.finish(room).bytes;
    };
    const room = new SharedArrayBuffer(size);
    new Uint8Array(room).fill(0xa5);
    const bytes = build(room);
    expect(Buffer.compare(bytes, build(new SharedArrayBuffer(0)))).toBe(0);
    expect(bytes.buffer === room).toBe(size === 1 << 20);
  });

  test('refuses a text past the limit and stays usable', () => {
    const builder = new SegmentBuilder();
    const owner = { item: 1, source: 1 };
    expect(() => builder.add(documentOf('/big', { text: new Uint8Array(MAX_TEXT_BYTES + 1) }), owner)).toThrow(
      'more than 250 MB',
    );
    builder.add(documentOf('/small', 'two words'), owner);
    expect(builder.finish(new SharedArrayBuffer(0)).info).toMatchObject({ documents: 1, words: 2 });
  });
});

describe('a store that cannot be trusted', () => {
  async function spoil(change) {
    const index = indexOf({ '/a': 'some words '.repeat(5000) });
    await index.close();
    change(join(index.folder, 'index-1.mdb'), join(index.folder, 'store.json'));
    return index.folder;
  }

  test.each([
    ['cut short', (file) => truncateSync(file, statSync(file).size / 2)],
    ['garbage', (file) => writeFileSync(file, Buffer.alloc(statSync(file).size, 'garbage'))],
    ['zeros', (file) => writeFileSync(file, Buffer.alloc(statSync(file).size))],
    ['a garbage second page', (file) => writeFileSync(file, readFileSync(file).fill('garbage', 4096, 8192))],
    ['an unreadable pointer', (_, pointer) => writeFileSync(pointer, '{"for')],
  ])('is noticed: %s', async (_, change) => {
    const folder = await spoil(change);
    expect(() => IndexReader.open(folder)).toThrow(DamagedStoreError);
    expect(() => IndexWriter.open(folder)).toThrow(DamagedStoreError);
  });

  test('is refused untouched when it is from a newer version', async () => {
    const folder = await spoil((_, pointer) => writeFileSync(pointer, '{"format":99}'));
    const contents = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'hex'));
    const before = contents();
    expect(() => IndexReader.open(folder)).toThrow(NewerStoreError);
    expect(() => IndexWriter.open(folder)).toThrow(NewerStoreError);
    expect(contents()).toEqual(before);
  });

  test('fails the check when one byte of a segment changed', async () => {
    const folder = await spoil((file) =>
      writeFileSync(file, readFileSync(file, 'latin1').replaceAll('textBytes', 'textBytez'), 'latin1'),
    );
    const reader = IndexReader.open(folder);
    expect(checkIndex(reader)).toEqual(['Segment 1: its bytes are not those that were written.']);
    await reader.close();
  });
});
