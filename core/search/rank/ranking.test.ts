import { describe, expect, test } from 'vitest';
import { indexOf } from '../../index/testing/test-index.ts';
import { PAGE_RANKS } from '../../index/types.ts';

const filler = (count) => 'other '.repeat(count);
const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, i) => make(i)));
const setRanks = (index, ranks) =>
  index.writer.commit({ rows: Object.entries(ranks).map(([key, value]) => ({ table: PAGE_RANKS, key, value })) });

describe('best prefers', () => {
  test.each([
    ['a name', 'budget', { name: 'budget.txt', text: filler(50) }, 'budget budget other'],
    ['a title', 'annual report', { title: 'Annual report', text: filler(50) }, 'annual report, annual report'],
    ['a heading', 'budget', { headings: ['budget'], text: `budget ${filler(9)}` }, `budget budget ${filler(9)}`],
    ['link text', 'budget', { anchors: ['budget'], text: filler(9) }, `budget ${filler(9)}`],
    ['the form as typed', 'running', 'running other', 'runs other'],
    ['words close together', 'solar panel', `solar panel ${filler(20)}`, `solar ${filler(20)} panel`],
    ['the whole phrase', 'state of the art', `state of the art ${filler(40)}`, 'the art of state'],
  ])('%s', (_, query, better, worse) => {
    for (const [first, second] of [
      ['/a', '/b'],
      ['/b', '/a'],
    ]) {
      expect(indexOf({ [first]: better, [second]: worse, '/c': 'none' }).ranked(query)).toEqual([first, second]);
    }
  });

  test('a title or a phrase however many texts score higher', () => {
    const index = indexOf({
      ...many(200, (i) => [`/${i}`, `report report annual annual of of ${i}`]),
      '/titled': { title: 'Annual report', text: filler(5000) },
      '/phrase': `report of annual ${filler(300)}`,
    });
    expect(index.ranked('annual report')[0]).toBe('/titled');
    expect(index.ranked('report of annual')[0]).toBe('/phrase');
  });

  test('a phrase whose last word, of one character, may be unfinished', () => {
    const index = indexOf({
      ...many(200, (i) => [`/${i}`, `world war world war in 20${i}`]),
      '/phrase': `world war 2 ${filler(9)}`,
    });
    expect(index.ranked('world war 2', { prefix: true })[0]).toBe('/phrase');
  });

  test('what was opened before, even from far down', () => {
    const index = indexOf(many(200, (i) => [`/${i}`, `word ${i} ${i === 7 ? 'longer' : ''}`]));
    expect(index.ranked('word')).not.toContain('/7');
    expect(index.ranked('word', {}, { opened: { '/7': 2 } })[0]).toBe('/7');
  });

  test('a page that is linked to, but not above a better local file', () => {
    const index = indexOf({ 'https://a.test/1': 'word one', 'https://a.test/2': 'word two', '/local': 'word word' });
    setRanks(index, { 'https://a.test/1': 0.2, 'https://a.test/2': 5000 });
    expect(index.ranked('word')).toEqual(['/local', 'https://a.test/2', 'https://a.test/1']);
  });
});

test('one site does not fill the list', () => {
  const index = indexOf({
    ...many(200, (i) => [`https://big.test/${i}`, `word word ${i}`]),
    '/local': `word ${filler(20)}`,
  });
  expect(index.ranked('word')).toContain('/local');
});

test('identical documents are one hit that lists the others', () => {
  const index = indexOf({
    '/backup/a': 'same text',
    '/b': 'other text',
    '/c': { title: 'Unlike', text: 'same text' },
  }).add({ '/a': 'same text' });
  const { total, hits } = index.search('same');
  expect(total).toBe(2);
  expect(hits.map(({ location, copies }) => [location, copies])).toEqual([
    ['/a', ['/backup/a']],
    ['/c', undefined],
  ]);
  expect(index.ranked('same path:backup')).toEqual(['/backup/a']);
});

test('copies are sorted as the one shown, and counted wherever a filter finds one', () => {
  const index = indexOf(many(6, (i) => [`/${i}`, { name: `${i}`, text: `word ${i}` }]));
  index.add(
    many(5, (i) => [`/backup/z${i}`, { name: `z${i}`, text: `word ${i}` }]),
    2,
  );
  const sources = [
    { id: 1, location: '/a' },
    { id: 2, location: '/backup' },
  ];
  expect(index.ranked('word sort:name').join('')).toBe('/0/1/2/3/4/5');
  expect(index.search('word', {}, { sources }).facets.source.map(({ count }) => count)).toEqual([6, 5]);
});

test('many hits with one title stay above weak ones', () => {
  const index = indexOf({
    ...many(14, (i) => [`/i${i}`, { title: 'Invoice', text: `invoice ${i}` }]),
    ...many(20, (i) => [`/w${i}`, `invoice ${i} ${filler(50)}`]),
  });
  expect(index.ranked('invoice', { limit: 14 }).every((location) => location.startsWith('/i'))).toBe(true);
});

test('scores do not tell whether an unseen source has a word', () => {
  const index = indexOf({ '/open': 'public report' }).add({ '/secret': 'merger' }, 2);
  const scoreOf = (query) => index.search(query, {}, { only: [1] }).hits[0].score;
  expect(scoreOf('public report merger')).toBe(scoreOf('public report qqqzzz'));
});

test('frequency is matches over words, and tfidf weighs that by rarity and PageRank', () => {
  const index = indexOf({
    '/a': { name: 'cat.txt', text: `${'cats '.repeat(37)}dog bird fish` },
    'https://a.test/': 'dog bird',
    '/c': 'bird',
    '/d': 'none',
  });
  setRanks(index, { 'https://a.test/': 3 });
  const scores = (rank) => index.search('cat OR dog', { rank }).hits.map(({ location, score }) => [location, score]);
  expect(scores('frequency')).toEqual([
    ['/a', 38 / 40],
    ['https://a.test/', 1 / 2],
  ]);
  expect(scores('tfidf')).toEqual([
    ['/a', expect.closeTo((37 * Math.log(4) + Math.log(2)) / 40, 9)],
    ['https://a.test/', expect.closeTo((3 * Math.log(2)) / 2, 9)],
  ]);
});

test.each(['best', 'bm25', 'tfidf', 'frequency'])('the parts of a score add up to it: %s', (rank) => {
  const index = indexOf({
    ...many(60, (i) => [
      `https://a.test/${i}`,
      { title: `red ${i}`, text: `red apples ${i % 2 ? 'pie' : ''} ${filler(i)}` },
    ]),
    '/local': 'red apple',
    '/none': 'none',
  });
  setRanks(index, { 'https://a.test/3': 4 });
  for (const query of ['red apple', 'red apple pie cream']) {
    const { hits } = index.search(query, { rank, explain: true, limit: 100, literal: true });
    expect(hits).toHaveLength(61);
    for (const { score, explanation } of hits)
      expect(explanation.reduce((sum, part) => sum + part.value, 0)).toBeCloseTo(score, 9);
  }
});

describe('with few full matches', () => {
  const documents = { '/both': 'solar panel', '/one': 'the solar wind', '/two': 'a wood panel', '/neither': 'the end' };
  const labels = ({ hits }) => hits.map(({ location, partial, missing }) => [location, partial, missing]).sort();

  test('partial ones follow, with what they lack', () => {
    const result = indexOf(documents).search('solar panel');
    expect(result).toMatchObject({ total: 1, partialTotal: 2, hits: [{ location: '/both' }, {}, {}] });
    expect(labels(result)).toEqual([
      ['/both', false, undefined],
      ['/one', true, ['panel']],
      ['/two', true, ['solar']],
    ]);
  });

  test('a function word alone is no match, but is named when it is all that lacks', () => {
    expect(labels(indexOf(documents).search('the solar'))).toEqual([
      ['/both', true, ['the']],
      ['/one', false, undefined],
    ]);
  });

  test('phrases, filters and exclusions still hold', () => {
    const index = indexOf(documents);
    expect(index.ranked('solar panel -wind')).toEqual(['/both', '/two']);
    expect(index.ranked('"wood panel" solar')).toEqual(['/two']);
    expect(index.ranked('solar panel path:one')).toEqual(['/one']);
  });

  test('none follow many full ones, or with match: all', () => {
    expect(indexOf(documents).ranked('solar panel', { match: 'all' })).toEqual(['/both']);
    expect(
      indexOf({ ...documents, ...many(9, (i) => [`/${i}`, `solar panel ${i}`]) }).search('solar panel'),
    ).toMatchObject({ total: 10, partialTotal: 0 });
  });

  test('a question is read for the words that matter', () => {
    const result = indexOf({ ...documents, '/answer': 'Cleaning solar panels', '/chatter': 'how do I do it' }).search(
      'How do I clean a solar panel?',
    );
    expect(result.hits.slice(0, 2)).toMatchObject([
      { location: '/answer', partial: false },
      { location: '/both', missing: ['clean'] },
    ]);
    expect(result.hits.map((hit) => hit.location)).not.toContain('/chatter');
  });
});

describe('spelling', () => {
  const documents = {
    '/a': 'receive the invoice',
    '/b': 'configuration of the harbour',
    '/c': 'house house',
    '/d': 'house',
    '/e': 'horse saddle',
    '/f': 'привет',
  };

  test.each([
    ['recieve', 'receive'],
    ['invoce -path:x', 'invoice -path:x'],
    ['nivoice', 'invoice'],
    ['onvoice', 'invoice'],
    ['confgiuraton', 'configuration'],
    ['hoase', 'house'],
    ['hoase saddle', 'horse saddle'],
    ['the.invioce', 'the.invoice'],
    ['превет', 'привет'],
  ])('corrects %s', (query, suggestion) => {
    const index = indexOf(documents);
    expect(index.search(query)).toMatchObject({ query, suggestion, hits: index.search(suggestion).hits });
    expect(index.search(query, { literal: true })).toMatchObject({ total: 0 });
  });

  test('corrects a word whose stem is known only where that gives hits', () => {
    const index = indexOf({ '/a': 'she plans the route', '/b': 'the planted pot' });
    expect(index.search('planned pot').suggestion).toBe('planted pot');
    expect(index.search('planned route').suggestion).toBeUndefined();
    expect(index.search('planned zebra').suggestion).toBeUndefined();
  });

  test('corrects an unfinished word', () => {
    expect(indexOf(documents).search('confgi', { prefix: true })).toMatchObject({ hits: [{ location: '/b' }] });
  });

  test.each(['"recieve"', 'recieve*', 'house', 'zzzzzz', 'house -recieve', 'invoice hose'])('lets %s be', (query) => {
    expect(indexOf(documents).search(query).suggestion).toBeUndefined();
  });

  test('never offers a word of a deleted document or an unseen source', () => {
    const index = indexOf(documents).add({ '/secret': 'swordfish' }, 2);
    index.remove('/e');
    expect(index.search('sadle').suggestion).toBeUndefined();
    expect(index.search('swordfsh', {}, { only: [1] }).suggestion).toBeUndefined();
    expect(index.search('swordfsh').suggestion).toBe('swordfish');
  });
});
