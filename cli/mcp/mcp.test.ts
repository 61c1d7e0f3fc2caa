import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { DOWSER, folderWith, user } from '../testing/command.ts';

const book = `${Array.from({ length: 4_000 }, (_, at) => `Line ${at} of the almanac.\n`).join('')}The solstice comes last.`;
const folder = folderWith({
  'work/book.txt': book,
  'work/tides.md': '# Tides\n\nThe almanac lists tides.',
  'private/diary.txt': 'My almanac of secrets.',
});
const dowser = user({ cwd: folder });
const client = new Client({ name: 'test', version: '1' });

async function call(name: string, input = {}) {
  const { content, isError = false } = await client.callTool({ name, arguments: input });
  return { text: content[0].text, isError };
}

beforeAll(async () => {
  await dowser.ok('add', 'work', 'private');
  const args = [DOWSER, 'mcp', '--data', dowser.data, '--source', join(folder, 'work')];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
});
afterAll(() => client.close());

it('offers three read-only tools', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ['search', true],
    ['read_document', true],
    ['list_sources', true],
  ]);
});

it('searches, and says how to get more', async () => {
  expect((await call('search', { query: 'tides' })).text).toContain(`location: ${join(folder, 'work/tides.md')}\n`);
  expect((await call('search', { query: 'almanac', limit: 1 })).text).toMatch(
    /^2 results\.\nFor more, search with offset 1\./,
  );
  expect(await call('search', { query: 'size:>heavy' })).toEqual({
    isError: true,
    text: expect.stringContaining('heavy'),
  });
});

it('reads a long document piece by piece, or from a match', async () => {
  const location = join(folder, 'work/book.txt');
  expect((await call('read_document', { location })).text.length).toBeLessThan(8_300);
  let whole = '';
  for (let offset: string | undefined = '0'; offset; ) {
    const { text } = await call('read_document', { location, offset: Number(offset), length: 40_000 });
    whole += text.slice(text.indexOf('\n\n') + 2);
    offset = /use offset (\d+)/.exec(text)?.[1];
  }
  expect(whole).toBe(book);
  expect((await call('read_document', { location, query: 'solstice', length: 200 })).text).toContain(
    'The solstice comes last.',
  );
});

it('knows only the named sources', async () => {
  expect((await call('list_sources')).text).toMatch(/^[^\n]*work \(folder; idle[^\n]*$/);
  expect((await call('search', { query: 'secrets' })).text).toBe('0 results.');
  expect((await call('search', { query: 'secrats' })).text).toBe('0 results.');
  expect((await call('read_document', { location: join(folder, 'private/diary.txt') })).isError).toBe(true);
});

it('ends when its input does', async () => {
  const { child, ended } = dowser.start(['mcp']);
  child.stdin.end();
  expect(await ended).toEqual({ code: 0, stdout: '', stderr: '' });
});
