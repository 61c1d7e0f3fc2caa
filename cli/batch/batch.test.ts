import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderWith, site, user } from '../testing/command.ts';
import { parseFlags } from './flags.ts';

const files = {
  'in/B.txt': 'Running runners RUN-s, 44 café',
  'in/.hidden/a.TeXt': 'run\nwalk',
  'in/empty.txt': '123',
  'in/skipped.md': 'run',
  'queries.txt': 'walk run RUNS\n\n42\nzebra\nrun walk\n',
};

function setUp() {
  const cwd = folderWith(files);
  const temporary = folderWith();
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  return { dowser: user({ cwd, env: { TMPDIR: temporary } }), read, temporary };
}

it.for([[], ['-threads', '3']])('writes counts, index and results, and leaves no store behind: %s', async (threads) => {
  const { dowser, read, temporary } = setUp();
  await dowser.ok(
    'batch',
    '-text',
    './in/',
    '-query',
    'queries.txt',
    '-partial',
    '-counts',
    '-index',
    '-results',
    'out.json',
    ...threads,
  );
  expect(read('counts.json')).toBe('{\n  "./in/.hidden/a.TeXt": 2,\n  "./in/B.txt": 4\n}');
  expect(JSON.stringify(JSON.parse(read('index.json')))).toBe(
    '{"cafe":{"./in/B.txt":[4]},"run":{"./in/.hidden/a.TeXt":[1],"./in/B.txt":[1,3]},"runner":{"./in/B.txt":[2]},"walk":{"./in/.hidden/a.TeXt":[2]}}',
  );
  expect(read('out.json')).toBe(`{
  "run walk": [
    {
      "count": 2,
      "score": 1.00000000,
      "where": "./in/.hidden/a.TeXt"
    },
    {
      "count": 3,
      "score": 0.75000000,
      "where": "./in/B.txt"
    }
  ],
  "zebra": [
  ]
}`);
  expect([...readdirSync(dowser.data), ...readdirSync(temporary)]).toEqual([]);
});

it('lets the other flags work when some are bad', async () => {
  const { dowser, read } = setUp();
  const { code, stderr } = await dowser.run(
    'batch',
    '-text',
    'in/B.txt',
    '-query',
    'gone',
    '-html',
    '-index',
    'no/such.json',
    '-counts',
    '-results',
  );
  expect(code).toBe(1);
  expect(stderr.trimEnd().split('\n')).toEqual([
    'dowser: -html needs a url.',
    'dowser: -query: gone: no such file or directory',
    'dowser: -index: Cannot write no/such.json: no such file or directory',
  ]);
  expect(read('counts.json')).toBe('{\n  "in/B.txt": 4\n}');
  expect(read('results.json')).toBe('{\n}');
});

it('crawls beside files, obeys robots.txt, and serves what it built', async () => {
  const asked: string[] = [];
  const pages = {
    '/robots.txt': { headers: { 'content-type': 'text/plain' }, body: 'User-agent: *\nDisallow: /closed' },
    '/': '<a href="closed">one</a> <a href="open">two</a> <a href="late">three</a>',
    '/open': 'Runners',
  };
  const base = await site((path) => asked.push(path) && pages[path]);
  const { dowser, read, temporary } = setUp();
  const { link, child, ended } = await dowser.serving(
    'batch',
    '-html',
    base,
    '-crawl',
    '3',
    '-text',
    'in/B.txt',
    '-counts',
    '-server',
    '0',
  );
  expect(JSON.parse(read('counts.json'))).toEqual({ [`${base}/`]: 3, [`${base}/open`]: 1, 'in/B.txt': 4 });
  expect(asked).toEqual(['/robots.txt', '/', '/open']);
  const { hits } = await (await fetch(`${link.origin}/api/search${link.search}&q=runner`)).json();
  expect(hits.map(({ location }) => location).sort()).toEqual([`${base}/open`, 'in/B.txt']);
  child.kill('SIGINT');
  expect((await ended).code).toBe(0);
  expect(readdirSync(temporary)).toEqual([]);
});

describe('flags', () => {
  it.for([
    ['-threads', { threads: 5 }],
    ['-threads -3', { threads: 5 }],
    ['-threads 2.5', { threads: 5 }],
    ['-crawl many -server 70000', { crawl: 1, server: 8080 }],
    ['stray -partial words -unknown -counts', { partial: true, counts: 'counts.json' }],
    ['-text a -text b', { text: 'b' }],
  ] as const)('reads %s', ([line, flags]) => {
    expect(parseFlags(line.split(' ')).flags).toEqual(flags);
  });
});
