import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { folderWith, user } from '../testing/command.ts';

const MANY = 2_500;
const records = [
  { _id: 'a', title: '=1+1', text: 'red fish, "blue" fish' },
  { _id: 'b', title: '', text: 'one\nfish', url: 'https://example.org/b' },
  ...Array.from({ length: MANY }, (_, at) => ({ _id: `n${at}`, title: '', text: `pebble ${at}` })),
];
const cwd = folderWith({ 'r.jsonl': records.map((record) => JSON.stringify(record)).join('\n'), 'kept.json': 'old' });
const dowser = user({ cwd });
const lines = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
beforeAll(() => dowser.ok('add', '--records', 'r.jsonl'));

it('writes documents that read back the same', async () => {
  await dowser.ok('export', '--output', 'out.jsonl');
  const other = user({ cwd });
  await other.ok('add', '--records', 'out.jsonl');
  const essence = (text: string) =>
    lines(text)
      .map(({ _id, text, url }) => ({ _id, text, url }))
      .sort((a, b) => a._id.localeCompare(b._id));
  const first = essence(readFileSync(join(cwd, 'out.jsonl'), 'utf8'));
  expect(first).toHaveLength(records.length);
  expect(first[1]).toEqual({ _id: 'b', text: 'one\nfish', url: 'https://example.org/b' });
  expect(essence(await other.ok('export'))).toEqual(first);
});

it('writes word counts and the inverted index', async () => {
  const { location } = (await dowser.json('search', 'blue')).hits[0];
  expect(lines(await dowser.ok('export', 'words'))).toContainEqual({ location, words: 4 });
  expect(lines(await dowser.ok('export', 'index'))).toContainEqual({ word: 'fish', location, positions: [2, 4] });
});

it('writes every result once, past the first page', async () => {
  const hits = JSON.parse(await dowser.ok('export', 'results', 'pebble'));
  expect(hits).toHaveLength(MANY);
  expect(new Set(hits.map(({ id }) => id)).size).toBe(MANY);
  expect(JSON.parse(await dowser.ok('export', 'results', 'type:pdf'))).toEqual([]);
});

it('writes CSV that a spreadsheet reads as text', async () => {
  const [header, row, end] = (await dowser.ok('export', 'results', 'blue', '--format', 'csv')).split('\r\n');
  expect(header).toBe('\ufefflocation,id,title,type,modified,size,score,partial,snippet');
  expect(row).toMatch(/,a,'=1\+1,record,.*,false,"red fish, ""blue"" fish"$/);
  expect(end).toBe('');
});

it('leaves the old file alone when it fails', async () => {
  expect((await dowser.run('export', 'results', 'size:>heavy', '--output', 'kept.json')).code).toBe(1);
  expect(readFileSync(join(cwd, 'kept.json'), 'utf8')).toBe('old');
  expect(readdirSync(cwd).filter((name) => name.endsWith('.part'))).toEqual([]);
});
