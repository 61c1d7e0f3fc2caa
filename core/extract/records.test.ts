import fc from 'fast-check';
import iconv from 'iconv-lite';
import { afterAll, expect, test } from 'vitest';
import { readRecords } from './records.ts';
import { onDisk, removeFiles } from './testing/files.ts';

afterAll(removeFiles);

const read = (content) => [...readRecords(onDisk('a.jsonl', content))];
const LINES = [
  '{"_id":"a","title":"Größe","text":"Die Größe der Brunnen in Zürich, und ein Café"}',
  '',
  '{"id":7,"text":"two\\r\\nlines","url":"https://example.org/"}',
];

test.each([
  ['utf-8', false, '\n'],
  ['utf-8', true, '\r\n'],
  ['utf-8', false, '\r'],
  ['utf-16le', true, '\r\n'],
  ['utf-16be', true, '\n'],
  ['utf-16le', false, '\n'],
  ['cp1252', false, '\r\n'],
])('%s, byte order mark %s, line end %j', (encoding, addBOM, end) => {
  expect(read(iconv.encode(LINES.join(end), encoding, { addBOM }))).toMatchObject([
    { type: 'record', id: 'a', title: 'Größe', text: 'Die Größe der Brunnen in Zürich, und ein Café' },
    { id: '7', text: 'two\nlines', url: 'https://example.org/' },
  ]);
});

test('a bad line is named by its number, and costs only itself', () => {
  expect(read('{"text":"a"}\n\n{"text":\nnull\n{"body":"b"}\n{"title":"c"}\n')).toMatchObject([
    { id: '1', text: 'a' },
    { line: 3, problem: 'Line 3 is not valid JSON.' },
    { line: 4, problem: 'Line 4 is not an object with "text" or "title".' },
    { line: 5 },
    { id: '6', title: 'c', text: '' },
  ]);
});

// A crash can leave a run of zeros in a file that is appended to.
test.each([
  ['utf-8', 'word '.repeat(15)],
  ['cp1252', 'Die Größe der Brunnen in Zürich, und ein Café'],
])('zeros in %s cost only their line, wherever the file is cut', (encoding, text) => {
  const lines = Array.from({ length: 1200 }, (_, id) => `${JSON.stringify({ id, text })}\n`);
  for (const hole of [0, 1, 2, 7, 8, 350, 351, 352, 600]) {
    const file = onDisk('a.jsonl', iconv.encode(lines.toSpliced(hole, 0, `${'\0'.repeat(4096)}\n`).join(''), encoding));
    const start = lines.slice(0, Math.max(1, hole - 8)).join('').length;
    const inRanges = [...readRecords(file, { start: 0, end: start }), ...readRecords(file, { start, end: 1e9 })];
    for (const records of [[...readRecords(file)], inRanges]) {
      expect(records.filter((record) => record.text === text).length, `at ${hole}`).toBe(lines.length);
      expect(records.filter((record) => record.problem)).toMatchObject([{ line: hole + 1 }]);
    }
  }
});

test('ids stay as written', () => {
  const ids = ['0', '1234567890123456789', '1234567890123456788', '{"$oid":"5f"}'];
  expect(read(ids.map((id) => `{"_id":${id},"text":""}`).join('\n')).map(({ id }) => id)).toEqual([
    ...ids.slice(0, 3),
    '5f',
  ]);
});

test.each(['utf-8', 'utf-16le'])('%s lines longer than a block', (encoding) => {
  const texts = ['a', 'é'.repeat(1_500_000), 'b'];
  const records = read(
    iconv.encode(texts.map((text) => JSON.stringify({ text })).join('\n'), encoding, { addBOM: true }),
  );
  expect(records.map(({ text }) => text)).toEqual(texts);
});

test('ranges cut at any bytes give what the whole file gives', () => {
  const line = fc.oneof(
    fc.string({ unit: 'grapheme' }).map((text) => JSON.stringify({ text })),
    fc.constantFrom('', '{broken'),
  );
  fc.assert(
    fc.property(fc.array(line), fc.array(fc.nat()), fc.constantFrom('utf-8', 'utf-16le'), (lines, cuts, encoding) => {
      const bytes = iconv.encode(lines.join('\r\n'), encoding, { addBOM: true });
      const path = onDisk('a.jsonl', bytes);
      const edges = [...new Set([0, ...cuts.map((cut) => cut % bytes.length), bytes.length])].sort((a, b) => a - b);
      const parts = edges.slice(1).flatMap((end, index) => [...readRecords(path, { start: edges[index], end })]);
      expect(parts).toEqual([...readRecords(path)]);
      expect(parts).toHaveLength(lines.filter(Boolean).length);
    }),
    { seed: 1 },
  );
});

test.each([
  ['2024-04-03T00:00:00Z', Date.UTC(2024, 3, 3)],
  ['Wed, 3 Apr 2024 00:00:00 +0000', Date.UTC(2024, 3, 3)],
  ['3 Apr 99 00:00 GMT', Date.UTC(1999, 3, 3)],
  ['April 3, 2024 UTC', Date.UTC(2024, 3, 3)],
  [2024, Date.UTC(2024, 0)],
  [1712102400, Date.UTC(2024, 3, 3)],
  [1712102400000, Date.UTC(2024, 3, 3)],
  ['03.04.2024', undefined],
  ['Draft 5', undefined],
])('the date %j is read, or left out rather than guessed', (date, time) => {
  expect(read(JSON.stringify({ text: 'a', date }))[0]).toHaveProperty('date', time);
});
