import { expect, test } from 'vitest';
import { documentOf, indexOf } from '../../index/testing/test-index.ts';
import { randomNumbers, SEED } from '../testing/arbitraries.ts';

const now = new Date(2026, 5, 15, 12);
const sources = [1, 2, 3].map((id) => ({ id, location: `/source${id}` }));
const random = randomNumbers(SEED);
const pick = (...list) => list[Math.floor(random() * list.length)];

/** Few texts, so that most have copies, which differ in all else. */
function indexWithCopies() {
  const index = indexOf();
  for (const { id, location } of sources) {
    const documents = Array.from({ length: 30 }, (_, i) =>
      documentOf(`${location}/${i}`, {
        name: pick('notes', 'notes', 'red'),
        text: `word ${pick('red', 'green', 'blue')} ${pick(...'0123456789')}`,
        type: pick('text', 'pdf'),
        modified: id === 3 ? +now : pick(0, ...[0, 3, 7, 20, 200, 900, 30_000].map((days) => now - days * 86_400_000)),
      }),
    );
    index.add(documents, id);
  }
  index.remove('/source1/0', '/source2/5');
  return index;
}

/** A snapshot's first query finds the copies among its matches; later ones use those of the whole snapshot. */
async function firstAndLater(index, query, options, context) {
  const ask = () => ({ ...index.search(query, options, context), tookMs: 0 });
  await index.reopen();
  const first = ask();
  index.search('sort:name');
  return [first, ask()];
}

test.each([undefined, [2, 3]])('the first query of a snapshot is answered as later ones are: only %j', async (only) => {
  const index = indexWithCopies();
  for (const query of ['word', 'red', 'green type:pdf', 'blue 3']) {
    const [first, later] = await firstAndLater(index, query, { limit: 99 }, { now, sources, only });
    expect(later, query).toEqual(first);
    const shown = first.hits.filter((hit) => !hit.partial).flatMap((hit) => [hit.location, ...(hit.copies ?? [])]);
    expect(shown.sort(), query).toEqual(index.found(query, {}, { only }));
    expect(first.total, query).toBeLessThan(Math.max(shown.length, 2));
  }
});

test.each([undefined, [2, 3]])('with copies, each facet counts what its filter finds: only %j', async (only) => {
  const index = indexWithCopies();
  const context = { now, sources, only };
  for (const query of ['word', 'red']) {
    for (const { facets } of await firstAndLater(index, query, {}, context)) {
      expect(facets.date.length).toBe(5);
      for (const { filter, count } of Object.values(facets).flat())
        expect(index.search(`${query} ${filter}`, {}, context).total, filter).toBe(count);
    }
  }
});

test('the copy whose name matches is the one shown', () => {
  const index = indexOf({ '/a': { name: 'a', text: 'tax' }, '/far/tax': { name: 'tax', text: 'tax' } });
  expect(index.search('tax').hits).toMatchObject([{ location: '/far/tax', copies: ['/a'] }]);
});

test('a copy that is not among the matches has no say in which is shown', async () => {
  const copy = (name) => ({ name, text: 'prune' });
  // A rare completion scores only in a segment that has few others.
  const index = indexOf({ '/a': copy('n'), '/x': 'pra prb prc prd', '/y': 'pra prb prc prd 2' });
  index.add({ '/bb': copy('n') }).add({ '/secret': copy('other') }, 2);
  const [first, later] = await firstAndLater(index, 'pr', { prefix: true }, { only: [1] });
  expect(later).toEqual(first);
});
