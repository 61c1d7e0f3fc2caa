import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { FILTERS, filterText } from '../../api/filters.ts';
import { MAX_QUERY_LENGTH } from '../../api/search.ts';
import { TestIndex } from '../../index/testing/test-index.ts';
import { SEED } from '../testing/arbitraries.ts';

const at = (...date) => new Date(...date).getTime();
const context = {
  now: new Date(2026, 5, 15, 12),
  sources: [
    { id: 1, location: '/home/My "Docs"' },
    { id: 2, location: 'https://example.org/' },
  ],
};

let index: TestIndex;
beforeAll(() => {
  index = new TestIndex().add({
    '/home/a/Budget 2026.PDF': {
      name: 'Budget 2026.PDF',
      type: 'pdf',
      text: 'red apple pie',
      size: 3 << 20,
      modified: at(2026, 5, 15, 9),
      author: 'Ada King',
    },
    'C:\\notes\\b.txt': {
      name: 'b.txt',
      title: 'Running notes',
      text: 'green apple and a red pear',
      size: 900,
      modified: at(2026, 5, 10),
    },
    '/home/c.tar.gz': {
      name: 'c.tar.gz',
      type: 'archive',
      text: 'pear pie title',
      size: 1 << 20,
      modified: at(2024, 11, 31, 23),
    },
  });
  index.add(
    {
      'https://docs.example.org:8443/caf%C3%A9/d': {
        name: 'd',
        type: 'web',
        title: 'Pear',
        text: 'blue sky',
        modified: at(2025, 0, 1),
      },
    },
    2,
  );
});
afterAll(() => index.destroy());

const letters = (locations) =>
  locations.map((location) => /a\/|b\.|c\.|\/d$/.exec(location)[0].replace(/\W/, '')).join('');

test.each([
  ['apple red', 'ab'],
  ['apple AND pie', 'a'],
  ['sky OR green', 'bd'],
  ['sky|green', 'bd'],
  ['red pie OR green', 'ab'],
  ['(red pie) OR sky', 'ad'],
  ['apple -pie', 'b'],
  ['apple NOT (green OR sky)', 'a'],
  ['-apple', 'cd'],
  ['"red apple"', 'a'],
  ['pear -"red pear"', 'cd'],
  ['"red apple"~1', 'a'],
  ['"red apple"~2', 'ab'],
  ['"red red"~9', ''],
  ['app* gr*', 'b'],
  ['"red ap"*', 'a'],
  ['title:pear', 'd'],
  ['TITLE:run', 'b'],
  ['title:"running notes"', 'b'],
  ['title:budget', 'a'],
  ['title:(pear OR notes) -sky', 'b'],
  ['ext:(pdf|gz)', 'ac'],
  ['author:ada', 'a'],
  ['author:"king ada"', ''],
  ['name:UDGE', 'a'],
  ['name:"t 20"', 'a'],
  ['name:b*.txt', 'b'],
  ['ext:pdf', 'a'],
  ['filetype:.TXT,gz', 'bc'],
  ['ext:tar.gz', 'c'],
  ['type:PDFs', 'a'],
  ['-type:web', 'abc'],
  ['path:/home/', 'ac'],
  ['dir:c:/NOTES', 'b'],
  ['path:notes\\b', 'b'],
  ['site:Example.org', 'd'],
  ['site:ample.org', ''],
  ['site:https://docs.example.org:8443/café', 'd'],
  ['url:café', 'd'],
  ['url:caf%C3%A9', 'd'],
  ['url:home', ''],
  ['size:>1mb', 'a'],
  ['size:>=1MB', 'ac'],
  ['size:<1k', 'bd'],
  ['size:0.5mb..2mb', 'c'],
  ['after:2025', 'abd'],
  ['before:2025-01-01', 'c'],
  ['modified:2024/12/31', 'c'],
  ['modified:2024..2025', 'cd'],
  ['modified:>2025', 'ab'],
  ['modified:Today', 'a'],
  ['modified:7d', 'ab'],
  ['modified:<7d', 'ab'],
  ['modified:<=7d', 'ab'],
  ['modified:>1y', 'cd'],
  ['modified:1d..7d', 'b'],
  ['modified:7d..1d', 'b'],
  ['before:1y', 'cd'],
  ['source:example', 'd'],
  [filterText('source', '/home/My "Docs"'), 'abc'],
  ['similar:/home/c.tar.gz', 'abd'],
  // Half-typed and stray syntax is text.
  ['"red apple', 'ab'],
  ['(apple (pie', 'a'],
  ['apple) pie', 'a'],
  ['apple - pie', 'a'],
  ['--pie', 'ac'],
  ['apple |', 'ab'],
  ['apple AND', 'b'],
  ['title:', 'c'],
  ['pear:pie', 'c'],
  ['* "" ()', ''],
])('%s', (query, expected) => {
  expect([...letters(index.found(query, {}, context))].sort().join('')).toBe(expected);
});

test.each([
  ['sort:date', 'abdc'],
  ['sort:date-asc', 'cdba'],
  ['sort:size', 'acbd'],
  ['SORT:Size-Asc', 'dbca'],
  ['sort:name', 'bacd'],
  ['sort:name-desc', 'dcab'],
  ['-type:folder', 'abdc'],
  ['pear sort:oldest', 'cdb'],
])('orders by %s', (query, expected) => {
  expect(letters(index.ranked(query))).toBe(expected);
});

test.each([
  'size:huge',
  'size:5mb..1mb',
  'after:2026-13',
  'before:01/02/2026',
  'modified:2026-02-30',
  'type:banana',
  'type:,',
  'after:2026-02-30T10:00',
  'sort:colour',
  'source:none',
  'similar:/none',
])('names a value that makes no sense: %s', (filter) => {
  expect(index.search(`apple ${filter}`, {}, context)).toMatchObject({
    hits: [],
    total: 0,
    message: expect.stringContaining(filter),
  });
});

test('a type or order that is still being typed already works', () => {
  expect(letters(index.ranked('type:arc', { prefix: true }))).toBe('c');
  expect(letters(index.ranked('pie sort:size-a', { prefix: true }))).toBe('ca');
});

test('every example in the help is understood', () => {
  const sources = [{ id: 1, location: '/Documents' }];
  for (const { name, example, values = [] } of FILTERS.filter(({ name }) => name !== 'similar')) {
    for (const query of [example, ...values.map((value) => `${name}:${value}`)])
      expect(index.search(query, {}, { sources }).message).toBeUndefined();
  }
});

test('no query string throws', () => {
  const syntax = fc.constantFrom(
    ...'" “ ” ( ) | - * ~ ~5 : .. > = , ? \\ OR AND NOT apple pear how 東 京 \ud800 \0 7d __proto__ constructor'.split(
      ' ',
    ),
    ' ',
    ' ',
    ...FILTERS.map(({ name }) => `${name}:`),
  );
  const query = fc.array(fc.oneof({ arbitrary: syntax, weight: 8 }, fc.string({ unit: 'binary', maxLength: 4 })), {
    maxLength: 14,
    size: 'max',
  });
  const options = fc.record({
    prefix: fc.boolean(),
    explain: fc.boolean(),
    bare: fc.boolean(),
    match: fc.constantFrom('auto', 'all', 'any'),
    rank: fc.constantFrom('best', 'bm25', 'tfidf', 'frequency'),
  });
  fc.assert(
    fc.property(query, options, (pieces, request) => {
      const { hits } = index.search(pieces.join(''), request, context);
      expect(hits.every((hit) => Number.isFinite(hit.score))).toBe(true);
      index.searcher.preview({ location: '/home/c.tar.gz', query: pieces.join('') });
    }),
    { seed: SEED, numRuns: Number(process.env.RUNS ?? 1500) },
  );
}, 3_600_000);

test.each(['(', '-(', 'NOT ', 'apple ', '"a b"~9 ', 'a|', 'a.', "'", '"', '東', 'name:*a', 'how '])(
  'answers the longest query of %s',
  (piece) => {
    const query = `${piece.repeat(MAX_QUERY_LENGTH / piece.length - 6)} pear`;
    expect(index.search(query).message).toBeUndefined();
  },
);

test('refuses a longer query', () => {
  expect(() => index.search('a'.repeat(MAX_QUERY_LENGTH + 1))).toThrow('at most 20000 characters');
});
