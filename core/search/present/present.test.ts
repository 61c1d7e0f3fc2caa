import { describe, expect, test } from 'vitest';
import { bracketed, documentOf, indexOf } from '../../index/testing/test-index.ts';
import { invertedIndex } from '../inverted.ts';

const prose = (sentences) => 'Nothing much is said in this line of the text.\n'.repeat(sentences);
const snippet = (fields, query, options = {}) => indexOf({ '/it': fields }).search(query, options).hits[0].snippet;

describe('a snippet', () => {
  test('is the passage with most of the query, from the start of its sentence', () => {
    const text = `Solar first. ${prose(3000)}So it ends. Then a solar   panel\nis cleaned. ${prose(3000)} A panel last.`;
    const found = snippet({ text, unit: 'line' }, 'solar panels');
    expect(bracketed(found)).toMatch(/^Then a \[solar\] \[panel\] is cleaned\. Nothing .* text\.$/);
    expect(found.text.length).toBeLessThan(240);
    expect(found.place).toEqual({ unit: 'line', number: 3001 });
  });

  test('names its page or sheet', () => {
    const text = `${`${prose(30)}\f`.repeat(1500)}needle here\fnext page`;
    expect(snippet({ text, unit: 'page' }, 'needle')).toMatchObject({
      text: 'needle here',
      place: { unit: 'page', number: 1501 },
    });
    expect(snippet({ text: 'a\fneedle', unit: 'sheet', sectionNames: ['In', 'Out'] }, 'needle').place).toEqual({
      unit: 'sheet',
      number: 2,
      name: 'Out',
    });
  });

  test.each([
    ['"red apple" pie', 'red [pie], [red apple], apple'],
    ['"apple red"~1', 'red pie, [red] [apple], [apple]'],
    ['app*', 'red pie, red [apple], [apple]'],
    ['red -banana -"pie apple"', '[red] pie, [red] apple, apple'],
  ])('marks just what %s matched', (query, expected) => {
    expect(bracketed(snippet('red pie, red apple, apple', query))).toBe(expected);
  });

  test.each([
    ['solar p', 'A [solar] [panel] by the old[Pump].'],
    ['p', 'A solar [panel] by the old[Pump].'],
  ])('marks the completions of an initial: %s', (query, expected) => {
    const text = `${prose(200)}A solar panel by the oldPump.`;
    expect(bracketed(snippet(text, query, { prefix: true }))).toBe(expected);
  });

  test("names the line of an initial's completion", () => {
    expect(snippet({ unit: 'line', text: 'one\ntwo\npanel' }, 'p', { prefix: true }).place.number).toBe(3);
  });

  test('counts marks in UTF-16 units and holds no control characters', () => {
    expect(bracketed(snippet('𝒜𝒜 \x1b[31m é\0 needle', 'needle'))).toBe('𝒜𝒜 [31m é [needle]');
  });

  test('is the opening when only the name matched, which is marked instead', () => {
    const [hit] = indexOf({ '/it': { name: 'TaxReturns.txt', text: `First words. ${prose(99)}` } }).search(
      'return',
    ).hits;
    expect(hit.snippet).toMatchObject({ text: expect.stringMatching(/^First words/), marks: [] });
    expect(bracketed({ text: hit.title, marks: hit.titleMarks })).toBe('Tax[Returns].txt');
  });
});

test('a preview comes in parts that join to the whole text, and opens on the best', () => {
  const text = `one needle\n${prose(5000)}two golden needles\n${prose(5000)}`;
  const { searcher } = indexOf({ '/it': { text, unit: 'line' } });
  const best = searcher.preview({ location: '/it', query: 'golden needle' });
  const parts = best.hitsByPart.map((_, part) => searcher.preview({ location: '/it', query: 'golden needle', part }));
  expect(parts.length).toBeGreaterThan(5);
  expect(bracketed(best)).toContain('two [golden] [needles]');
  expect(parts.map((part) => part.text).join('')).toBe(text);
  expect(parts.map((part) => part.marks.length)).toEqual(best.hitsByPart);
  expect(parts[1].place.number).toBe(parts[0].text.split('\n').length);
});

test('each facet counts what its filter finds', () => {
  const now = new Date(2026, 5, 15, 12);
  const daysAgo = (days) => now.getTime() - days * 86_400_000;
  const context = {
    now,
    sources: [
      { id: 1, location: '/my files' },
      { id: 2, location: 'https://a.test/' },
    ],
  };
  const index = indexOf({
    '/a': { text: 'word a', modified: daysAgo(0) },
    '/b': { text: 'word b', type: 'pdf', modified: daysAgo(20) },
    '/n': 'none',
  });
  index.add({ 'https://a.test/': { text: 'word c', modified: daysAgo(900) } }, 2);
  const { facets, hits, total } = index.search('word', {}, context);
  const values = Object.values(facets).flat();
  expect(index.search('word', { facets: false }, context)).toMatchObject({ hits, total, facets: undefined });
  expect(values.map(({ label, count }) => `${label} ${count}`).join()).toBe(
    '/my files 2,https://a.test/ 1,text 2,pdf 1,Today 1,Past week 1,Past month 2,Past year 2,Older 1',
  );
  for (const { filter, count } of values) expect(index.search(`word ${filter}`, {}, context).total).toBe(count);
});

test('a summary and key phrases say what a text is about, and find its like', () => {
  const index = indexOf({
    '/bees':
      'Honey bees live in large colonies. It was a Tuesday. The queen bee lays eggs, and honey bees gather nectar for the hive.',
    '/hive': 'A hive holds honey bees and one queen.',
    '/tax': 'The tax return was due on a Tuesday.',
  });
  const { summary, keyPhrases } = index.searcher.insights('/bees');
  expect(keyPhrases).toContain('Honey bees');
  expect(summary).toMatch(/^Honey bees live in large colonies\. The queen bee/);
  expect(index.ranked('similar:/bees')).toEqual(['/hive', '/tax']);
});

test('a container gives its members too', () => {
  const index = indexOf();
  const changes = index.stageItem(
    '/a.zip',
    ['/a.zip!/in.zip!/x', '/a.zip!/in.zip', '/a.zip!/y', '/a.zip'].map((location) => documentOf(location, 'text')),
  );
  index.writer.commit(changes);
  const shown = (location) => index.searcher.text(location).map((entry) => entry.location);
  expect(shown('/a.zip')).toEqual(['/a.zip', '/a.zip!/in.zip!/x', '/a.zip!/in.zip', '/a.zip!/y']);
  expect(shown('/a.zip!/in.zip')).toEqual(['/a.zip!/in.zip', '/a.zip!/in.zip!/x']);
  expect(() => shown('/none')).toThrow('/none is not in the index');
});

test('limited to some sources, nothing of the others shows', () => {
  const index = indexOf({ '/open': 'shared open' }).add({ '/secret': 'shared secret' }, 2);
  const context = {
    only: [1],
    sources: [
      { id: 1, location: '/o' },
      { id: 2, location: '/s' },
    ],
  };
  const { searcher } = index;
  expect(index.search('shared', {}, context)).toMatchObject({ total: 1, facets: { source: [{ label: '/o' }] } });
  expect(index.found('shared', {}, context)).toEqual(['/open']);
  expect(searcher.words({}, context)).toEqual([
    { word: 'open', documents: 1 },
    { word: 'shared', documents: 1 },
  ]);
  expect(searcher.locations({}, context)).toEqual([{ location: '/open', words: 2 }]);
  expect(searcher.stats(context)).toMatchObject({ documents: 1, words: 2 });
  expect(searcher.describe('/secret', context)).toBeNull();
  for (const read of [
    () => searcher.text('/secret', context),
    () => searcher.preview({ location: '/secret' }, context),
    () => searcher.insights('/secret', context),
  ]) {
    expect(read).toThrow('not in the index');
  }
  expect(index.search('similar:/secret', {}, context).message).toContain('not in the index');
});

test('words are browsed in order across segments, and the inverted index has their positions', () => {
  const numbered = (from) => Array.from({ length: 700 }, (_, i) => `7${from + i * 2}`).join(' ');
  const index = indexOf({ '/even': numbered(1000) }).add({ '/odd': `${numbered(1001)} 71000` });
  const all = [...invertedIndex(index.reader.snapshot())];
  expect(all.map(({ word }) => word)).toEqual(Array.from({ length: 1400 }, (_, i) => `7${1000 + i}`));
  expect(all[0].postings).toEqual([
    { location: '/even', positions: [1] },
    { location: '/odd', positions: [701] },
  ]);
  expect(index.searcher.words({ prefix: '710', after: '71097' })).toEqual([
    { word: '71098', documents: 1 },
    { word: '71099', documents: 1 },
  ]);
});
