import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { FILTERS } from '../../core/api/filters.ts';
import { DOWSER, folderWith, user } from '../testing/command.ts';

const CONTROL = /[^\P{Cc}\n\t]/u;
const folder = folderWith({
  'heron.md': '# Grey heron\n\nThe heron waits by the river.',
  'otter.txt': 'An otter swims in the river and the estuary.\r\nIt sleeps on the bank.',
  'café.txt': 'Crème brûlée at the café.',
  'escape.txt': 'A beacon \x1b]0;new title\x07 with \x9b31m colours \x1b[2J inside.',
  'long.txt': 'A line of the logbook.\n'.repeat(30_000),
});
const dowser = user({ cwd: folder });
beforeAll(() => dowser.ok('add', '.'));

describe('search', () => {
  it('prints the documented JSON', async () => {
    const result = await dowser.json('search', 'otter', 'estuary');
    expect(result).toMatchObject({
      query: 'otter estuary',
      total: 1,
      tookMs: expect.any(Number),
      facets: expect.any(Object),
      hits: [
        { location: join(folder, 'otter.txt'), title: expect.any(String), score: expect.any(Number), partial: false },
      ],
    });
    const { text, marks } = result.hits[0].snippet;
    expect(marks.map(([start, end]) => text.slice(start, end))).toEqual(['otter', 'estuary']);
  });

  it('leaves no copy out of the locations', async () => {
    const cwd = folderWith({ 'a/plan.txt': 'walnut plan', 'b/plan.txt': 'walnut plan' });
    const other = user({ cwd });
    await other.ok('add', '.');
    expect((await other.json('search', 'walnut')).total).toBe(1);
    expect(await other.found('walnut')).toEqual([join(cwd, 'a/plan.txt'), join(cwd, 'b/plan.txt')]);
  });

  it('prints hits on standard output and the count on standard error', async () => {
    const { stdout, stderr } = await dowser.run('search', 'heron', '--explain');
    expect(stdout).toMatch(/^1\. +Grey heron\n.*heron\.md.*\n.*heron waits by the river[\s\S]* score\n/);
    expect(stderr).toMatch(/^1 result in /);
  });

  it('reads a word with one dash as part of the query, and still finds the options around it', async () => {
    expect(await dowser.found('-heron', 'river', '--limit', '5')).toEqual([join(folder, 'otter.txt')]);
    expect((await dowser.json('search', '--', '--limit')).query).toBe('--limit');
  });

  it('passes its options on', async () => {
    const all = await dowser.json('search', 'riv', '--prefix', '--rank', 'bm25');
    const second = await dowser.json('search', 'riv', '--prefix', '--rank', 'bm25', '--bare', '--offset', '1');
    expect(second.hits.map((hit) => hit.location)).toEqual([all.hits[1].location]);
    expect(second.total).toBeUndefined();
  });

  it('answers every line of a file in order, whatever its encoding and line ends', async () => {
    const lines = ['heron', '', 'crème', 'size:>heavy', 'x'.repeat(20_001), 'heron'];
    const file = join(folderWith({ q: Buffer.from(`\ufeff${lines.join('\r\n')}\r\n`, 'utf16le') }), 'q');
    const results = (await dowser.ok('search', '--json', '--queries', file))
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(results.map(({ query }) => query)).toEqual(lines);
    expect(results.map(({ hits }) => hits.length)).toEqual([1, 0, 1, 0, 0, 1]);
    expect(results[3].message).toContain('heavy');
    expect(results[4].message).toContain('20,000');
  });

  it('answers a line of standard input before the next is sent', async () => {
    const { child, ended } = dowser.start(['search', '--json', '--queries', '-']);
    child.stdin.write('heron\n');
    expect(JSON.parse((await once(child.stdout, 'data'))[0]).total).toBe(1);
    child.stdin.end();
    expect((await ended).code).toBe(0);
  });

  it('succeeds with no hits, and says so when nothing is indexed', async () => {
    expect(await user().run('search', 'heron')).toMatchObject({
      code: 0,
      stdout: '',
      stderr: expect.stringContaining('dowser add'),
    });
  });
});

describe('show', () => {
  it('takes a relative path', async () => {
    expect(await dowser.ok('show', 'otter.txt')).toBe(
      'An otter swims in the river and the estuary.\nIt sleeps on the bank.\n',
    );
  });

  it('reads nothing that is not indexed', async () => {
    const outside = join(folderWith({ 'a.txt': 'private' }), 'a.txt');
    expect(await dowser.run('show', outside)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('not in the index'),
    });
  });
});

describe('in a pipe', () => {
  it.for([
    ['search', 'beacon'],
    ['search', 'beacon', '--json'],
    ['show', 'escape.txt'],
    ['export', 'results', 'beacon', '--format', 'csv'],
  ])('lets no control character through: %s %s %s', async (args) => {
    const output = (await dowser.ok(...args)).replaceAll('\r\n', '\n');
    expect(output).toContain('colours');
    expect(output).not.toMatch(CONTROL);
  });

  it.runIf(process.platform === 'linux')('uses colour on a terminal, unless NO_COLOR is set', () => {
    const onTerminal = (more = {}) =>
      execFileSync('script', ['-qec', '"$NODE" "$DOWSER" search heron', '/dev/null'], {
        env: {
          PATH: process.env.PATH,
          TERM: 'xterm',
          NODE: process.execPath,
          DOWSER,
          DOWSER_DATA: dowser.data,
          ...more,
        },
        encoding: 'utf8',
      });
    expect(onTerminal()).toContain('\x1b[33mheron');
    expect(onTerminal({ NO_COLOR: '1' })).toContain('Grey heron\r\n');
  });

  it.for([
    ['show', 'long.txt'],
    ['export', 'index'],
  ])('ends quietly when the reader leaves: %s %s', async (args) => {
    const { child, ended } = dowser.start(args);
    child.stdout.destroy();
    expect(await ended).toMatchObject({ code: 0, stderr: '' });
  });
});

it.for([
  [['frobnicate'], 'unknown command'],
  [['search'], 'Give either a query'],
  [['search', 'a', '--jsno'], "unknown option '--jsno'"],
  [['search', 'a', '--limit', '-1'], 'whole number'],
  [['search', 'size:>heavy'], 'heavy'],
  [['add', '.', '--scope', 'planet'], 'folder, host, domain, any'],
  [['export', 'words', '--format', 'csv'], 'export results'],
] as const)('exits with 2 on wrong usage: %j', async ([args, message]) => {
  expect(await dowser.run(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});

it('takes -h as part of a query, and alone as a call for help', async () => {
  expect((await dowser.json('search', 'otter', '-h')).query).toBe('otter -h');
  const help = await dowser.ok('search', '-h');
  for (const { example } of FILTERS) expect(help).toContain(example);
  expect(await dowser.ok('export', '-h')).toContain('--output');
});
