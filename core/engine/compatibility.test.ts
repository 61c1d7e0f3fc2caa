// fixtures/format-1 is a data folder as version 1 wrote it. It never changes, and every later release must open it.
import { createHash } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from './testing/sandbox.ts';

test('a data folder of format 1 opens whole', async () => {
  const box = sandbox();
  cpSync(new URL('fixtures/format-1', import.meta.url), box.data, { recursive: true });
  const { api, text } = await box.open();
  const found = async (query) => (await api.search({ query, match: 'all' })).hits.map((hit) => hit.location).sort();

  expect(await api.check()).toEqual([]);
  expect(await api.status()).toMatchObject({
    documents: 403,
    sources: [{ location: '/archive/notes', documents: 403 }],
  });
  expect((await api.settings()).theme).toBe('dark');
  expect((await api.history()).saved).toEqual(['springs']);
  expect(await found('spring title:water')).toEqual(['/archive/notes/water.pdf']);
  expect(await found('haus')).toEqual(['/archive/notes/häuser.txt']);
  expect(await found('"京都" ext:md size:<1kb after:2025')).toEqual(['/archive/notes/京都.md']);
  expect(await found('deleted')).toEqual([]);
  expect((await api.search({ query: '"common line"' })).total).toBe(400);
  expect((await api.search({ query: 'dowsing' })).hits[0].snippet).toMatchObject({
    text: 'A dowser finds springs by dowsing.',
    place: { unit: 'page', number: 2 },
  });
  expect((await text('/archive/notes/häuser.txt'))[0].text).toBe('Die Häuser sind nicht alt.');
});

test('the store of format 1 has not been written anew: another layout needs another version, and a migration', () => {
  const store = readFileSync(new URL('fixtures/format-1/index/index-2.mdb', import.meta.url));
  expect(createHash('sha256').update(store).digest('hex')).toBe(
    '372edf51d203cb37b2d77f33aac4bd1468924b313f323fa44720d1dd20edf322',
  );
});
