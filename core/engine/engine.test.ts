import { existsSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, sandbox } from './testing/sandbox.ts';

test('a reader of an empty data folder finds nothing, writes nothing and changes nothing', async () => {
  const box = sandbox();
  const { api, find, add } = await box.open('reader');
  expect([await find('heron'), (await api.status()).sources]).toEqual([[], []]);
  await expect(add()).rejects.toThrow(/reading only/);
  expect(existsSync(box.data)).toBe(false);
});

test('history survives a restart, can be cleared or turned off, and is each visitor’s own', async () => {
  const box = sandbox({ 'a.txt': 'heron' });
  const location = box.path('a.txt');
  const first = await box.open();
  await first.add();
  for (const query of ['one', 'two', 'one ']) await first.api.noteOpened({ query, location });
  await first.api.setSaved({ query: 'birds', saved: true });
  await first.api.setFavourite({ location, favourite: true });
  await expect(first.api.setFavourite({ location: '/nowhere', favourite: true })).rejects.toThrow(/not in the index/);
  await first.close();

  const { api, apiFor } = await box.open();
  const kept = { saved: ['birds'], favourites: [{ location, title: 'a.txt' }] };
  await apiFor({ visitor: 'ann' }).noteOpened({ query: 'three', location });
  expect(await api.history()).toEqual({ recent: ['one', 'two'], ...kept });
  expect(await apiFor({ visitor: 'ann' }).history()).toEqual({ recent: ['three'], saved: [], favourites: [] });
  expect((await apiFor({ visitor: 'bob' }).history()).recent).toEqual([]);
  await api.changeSettings({ keepHistory: false });
  await api.noteOpened({ query: 'four', location });
  expect(await api.history()).toEqual({ recent: [], ...kept });
});

test('an audience limited to some sources learns nothing of the others', async () => {
  const box = sandbox({ 'public/a.txt': 'heron', 'private/b.txt': 'heron egret' });
  const { add, apiFor, text, original } = await box.open();
  await add(box.path('public'));
  await add(box.path('private'));
  const api = apiFor({ only: [1] });
  const location = box.path('private/b.txt');
  const answers = [
    await api.search({ query: 'heron' }),
    await api.status(),
    await api.locations({}),
    await api.words({}),
  ];
  expect(JSON.stringify(answers)).toMatch(/a\.txt/);
  expect(JSON.stringify(answers)).not.toMatch(/private|egret/);
  expect(await api.describe({ location })).toBeNull();
  for (const attempt of [
    () => api.problems({ source: 2 }),
    () => api.linkMap({ source: 2 }),
    () => api.why({ location }),
    () => api.removeSource({ source: 2 }),
    () => original(location, [1]),
    () => text(location, [1]),
  ]) {
    await expect(attempt()).rejects.toThrow();
  }
});

test('a picture is drawn for the preview, but not once it has been replaced by a link', async () => {
  const box = sandbox({ 'dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="2"/>' });
  const location = box.path('dot.svg');
  const { add, api, original } = await box.open();
  await add();
  expect(await api.pageImage({ location, page: 1 })).toMatchObject({ width: 3, height: 2 });
  await expect(api.pageImage({ location: join(box.top, 'reads'), page: 1 })).rejects.toThrow(/not in the index/);
  if (process.platform === 'win32') return;
  renameSync(location, join(box.top, 'outside.svg'));
  symlinkSync(join(box.top, 'outside.svg'), location);
  await expect(original(location)).rejects.toThrow(/link/);
  await expect(api.pageImage({ location, page: 1 })).rejects.toThrow(/link/);
});

test('the index moves to another folder and back, and readers follow', async () => {
  const box = sandbox({ 'a.txt': 'heron' });
  const { add, api, find } = await box.open('resident');
  await add();
  const other = await box.open();
  expect(await other.find('heron')).toEqual(['a.txt']);
  const indexFolder = join(box.top, 'elsewhere');
  await expect(api.changeSettings({ indexFolder })).rejects.toThrow(/not a folder/);
  mkdirSync(indexFolder);
  await api.changeSettings({ indexFolder });
  expect(existsSync(join(box.data, 'index'))).toBe(false);
  box.write({ 'b.txt': 'heron' });
  await eventually(() => other.find('heron')).toEqual(['a.txt', 'b.txt']);

  renameSync(indexFolder, `${indexFolder}-away`);
  await expect((await box.open()).find('heron')).rejects.toThrow(/cannot be found/);
  renameSync(`${indexFolder}-away`, indexFolder);

  await api.changeSettings({ indexFolder: '' });
  expect([await find('heron'), existsSync(join(indexFolder, 'dowser-index'))]).toEqual([['a.txt', 'b.txt'], false]);
});

test('commands alone keep the store small and merged through many rewrites', async () => {
  let seed = 1;
  const word = () => {
    seed = (seed * 48271) % 2147483647;
    return `w${(seed % 5000).toString(36)}`;
  };
  const rewrite = (which) =>
    Object.fromEntries(
      Array.from({ length: 200 }, (_, index) => index)
        .filter(which)
        .map((index) => [`${index}.txt`, Array.from({ length: 1500 }, word).join(' ')]),
    );
  const box = sandbox(rewrite(() => true));
  const run = async () => {
    const { add, close } = await box.open();
    await add();
    await close();
    const reader = await box.open();
    const stats = await reader.api.stats();
    await reader.close();
    return stats;
  };
  const fresh = await run();
  for (let round = 0; round < 6; round++) {
    box.write(rewrite((index) => index % 10 === round));
    const { documents, segments, bytesOnDisk } = await run();
    expect(documents).toBe(200);
    expect(segments).toBeLessThan(5);
    // A store may always have half a megabyte of free pages.
    expect(bytesOnDisk).toBeLessThan(1.5 * fresh.bytesOnDisk + 2 ** 19);
  }
});
