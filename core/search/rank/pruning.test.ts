import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { COUNT_OF_CODE, countCode, lengthCode, lengthOfCode } from '../../index/postings/layout.ts';
import { documentOf, TestIndex } from '../../index/testing/test-index.ts';
import { randomNumbers, SEED } from '../testing/arbitraries.ts';

// Large enough for many windows, dense and sparse, in lists short and long. The words have no stems.
const random = randomNumbers(SEED);
const pick = () => `7${Math.floor(2000 ** random())}`;
const texts = Array.from({ length: 24_000 }, (_, i) =>
  Array.from({ length: 1 + random() ** 4 * (i % 500 ? 40 : 3000) }, pick),
);
const isDeleted = (i) => i % 11 === 3 && i < 20_000;
const averageLength = texts.flat().length / texts.length;
const counts = new Map();
for (const [doc, words] of texts.entries()) {
  for (const word of words) {
    if (!counts.has(word)) counts.set(word, new Map());
    counts.get(word).set(doc, (counts.get(word).get(doc) ?? 0) + 1);
  }
}

let index: TestIndex;
beforeAll(() => {
  index = new TestIndex();
  const documents = texts.map((words, i) => documentOf(`/${i}`, words.join(' ')));
  for (const [from, to] of [
    [0, 14_000],
    [14_000, 14_100],
    [14_100, 24_000],
  ])
    index.add(documents.slice(from, to));
  index.remove(...documents.filter((_, i) => isDeleted(i)).map(({ location }) => location));
});
afterAll(() => index.destroy());

/** Scores every document by the formula. */
function exhaustive(words, passes) {
  const scored = [];
  for (const [doc, text] of texts.entries()) {
    if (isDeleted(doc) || !passes(doc)) continue;
    const damping = 1.2 * (0.25 + (0.75 * lengthOfCode(lengthCode(text.length))) / averageLength);
    const score = words.reduce((sum, word) => {
      const having = counts.get(word) ?? new Map();
      const count = COUNT_OF_CODE[countCode(having.get(doc) ?? 0)];
      return sum + (Math.log(1 + (texts.length - having.size + 0.5) / (having.size + 0.5)) * count) / (count + damping);
    }, 0);
    scored.push(score);
  }
  return scored.sort((a, b) => b - a);
}

const has = (word, doc) => counts.get(word)?.has(doc);
const KINDS = {
  all: (words) => [words.join(' '), (doc) => words.every((word) => has(word, doc))],
  any: (words) => [words.join(' OR '), (doc) => words.some((word) => has(word, doc))],
  phrase: (words) => [
    `"${words.join(' ')}"`,
    (doc) => has(words[0], doc) && ` ${texts[doc].join(' ')} `.includes(` ${words.join(' ')} `),
  ],
  mixed: ([first, ...rest]) => [
    `${first} (${['none', ...rest].join(' OR ')})`,
    (doc) => has(first, doc) && rest.some((word) => has(word, doc)),
  ],
};

test.each(Object.keys(KINDS))('pruned top-k equals exhaustive top-k: %s', (kind) => {
  for (let run = 0; run < 40; run++) {
    const words = Array.from({ length: 1 + (run % 4) }, pick);
    const [query, passes] = KINDS[kind](words);
    const expected = exhaustive(words, passes);
    const options = { rank: 'bm25', match: 'all', literal: true };
    const unpruned = index.search(query, { ...options, bare: true, limit: texts.length }).hits;
    expect(unpruned.length, query).toBe(expected.length);
    expect(Math.max(0, ...unpruned.map((hit, at) => Math.abs(hit.score - expected[at]))), query).toBeLessThan(0.001);
    for (const limit of [1, 10, 50]) {
      expect(index.search(query, { ...options, bare: true, limit }).hits, query).toEqual(unpruned.slice(0, limit));
    }
    const whole = index.search(query, options);
    expect(whole.total, query).toBe(expected.length);
    expect(
      whole.hits.map((hit) => hit.location),
      query,
    ).toEqual(unpruned.slice(0, 10).map((hit) => hit.location));
  }
});

test('over many windows, the top-k that peaks alone prune is that of the full list, and so it is once that is deleted', () => {
  const large = new TestIndex();
  onTestFinished(() => large.destroy());
  // `8` has the same peak in every window, and the others have peaks that differ.
  const textOf = (i) =>
    i % 100 === 0 ? '8' : `${'9 '.repeat(1 + (i % 3))}${pick()} ${'0 '.repeat(random() ** 0.2 * 50)}`;
  large.add(Array.from({ length: 60_000 }, (_, i) => documentOf(`/${i}`, textOf(i))));
  const queries = ['8', '9', '75', '712', '725', '71*', '711*'];
  const top = (query, limit) => large.ranked(query, { rank: 'bm25', match: 'all', literal: true, bare: true, limit });
  const compare = () => {
    for (const query of queries) {
      const unpruned = top(query, 1000);
      for (const limit of [10, 13, 15, 16]) expect(top(query, limit), query).toEqual(unpruned.slice(0, limit));
    }
  };
  compare();
  large.remove(...new Set(queries.flatMap((query) => top(query, 300))));
  compare();
});

test('a prefix matches every completion, and its top-k is that of its full list', () => {
  for (const query of ['7*', '71*', '719*', '7199*', '73 77*', '7500 71*', '"71 72"*', '"79 710"*']) {
    const [, first, prefix] = /^"?(?:(\w+) )?(\w+)/.exec(query);
    const passes = (text) =>
      query.startsWith('"')
        ? ` ${text.join(' ')}`.includes(` ${first} ${prefix}`)
        : (!first || text.includes(first)) && text.some((word) => word.startsWith(prefix));
    const expected = [...texts.keys()].filter((doc) => !isDeleted(doc) && passes(texts[doc])).map((doc) => `/${doc}`);
    const options = { rank: 'bm25', match: 'all', bare: true };
    const unpruned = index.ranked(query, { ...options, limit: texts.length });
    expect(unpruned.toSorted(), query).toEqual(expected.sort());
    expect(index.ranked(query, options), query).toEqual(unpruned.slice(0, 10));
    expect(index.search(query, { rank: 'bm25' }).total, query).toBe(expected.length);
  }
});

test.each(['best', 'bm25', 'tfidf', 'frequency'])('paging is stable and scores fall: %s', (rank) => {
  for (const query of ['740', '75 79', '71500 71600 730', '740 sort:name', '740 sort:relevance-asc', '7300 OR -71']) {
    const { hits } = index.search(query, { rank, limit: 240, bare: true });
    const paged = [0, 30, 60, 180].flatMap((offset, at, all) =>
      index.ranked(query, { rank, offset, limit: (all[at + 1] ?? 240) - offset }),
    );
    expect(paged, query).toEqual(hits.map((hit) => hit.location));
    expect(new Set(paged).size, query).toBe(paged.length);
    if (query.includes('sort:')) continue;
    expect(
      hits.every((hit, at) => at === 0 || hit.partial !== hits[at - 1].partial || hit.score <= hits[at - 1].score),
      query,
    ).toBe(true);
  }
});
