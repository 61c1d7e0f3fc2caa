import { expect, test } from 'vitest';
import { randomNumbers, SEED } from '../../search/testing/arbitraries.ts';
import { documentOf, indexOf } from '../testing/test-index.ts';
import { Column } from './columns.ts';

const random = randomNumbers(SEED);
const segmentOf = (documents) => indexOf(documents).reader.snapshot().parts[0].segment;

test.each([1, 2 ** 8, 2 ** 16, 2 ** 32, 2 ** 50])('a column of range %d is the same by cell and whole', (range) => {
  // It starts with a run of one value, for which the writer keeps no room.
  const sizes = Array.from({ length: 5000 }, (_, row) => 7 + (row < 200 ? range - 1 : Math.floor(random() * range)));
  const { pages, header } = segmentOf(sizes.map((size, row) => documentOf(`/${row}`, { size })));
  const unread = () => new Column(pages, header.columns.size);
  const column = unread();
  expect(sizes.map((_, row) => unread().get(row))).toEqual(sizes);
  expect(sizes.map((_, row) => column.get(row))).toEqual(sizes);
});

test('any stretch of a text comes back, across blocks of both packings', () => {
  const words = (count) => Array.from({ length: count }, () => Math.floor(random() * 1e6).toString(36)).join(' ');
  const texts = ['', words(3), words(600), words(30_000), `${'-'.repeat(140_000)} end`, '', words(9)];
  const documents = ['code', 'text', 'code'].flatMap((type, round) =>
    texts.map((text, at) => documentOf(`/${round}/${at}`, { type, text, author: `author ${at}` })),
  );
  const segment = segmentOf(documents);
  expect(segment.header.columns.blockPacking).toMatchObject({ min: 0, max: 1 });
  for (const [doc, { text, author }] of [...documents.entries()].reverse()) {
    expect([String(segment.text(doc)), segment.details(doc).author]).toEqual([text, author]);
    for (let run = 0; run < 10; run++) {
      const [from, to] = [random(), random()].map((share) => Math.floor(share * text.length)).sort((a, b) => a - b);
      expect(String(segment.text(doc, from, to))).toBe(text.slice(from, to));
    }
  }
});
