import {
  chmodSync,
  cpSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { RULES } from '../../folders/rules.ts';
import { eventually, extractor, filesBelow, sandbox } from '../testing/sandbox.ts';

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

test('files are found by their text, and folders and other files by name', async () => {
  const box = sandbox({ 'a.txt': 'heron', 'Holiday/beach.jpg': 'x', 'old.zip': zip({ 'in/b.md': 'heron too' }) });
  const { add, find, text, original, source } = await box.open();
  await add();
  expect(await find('heron')).toEqual(['a.txt', 'old.zip!/in/b.md']);
  expect(await find('holiday type:folder')).toEqual(['Holiday']);
  expect(await find('beach')).toEqual(['Holiday/beach.jpg']);
  expect(await text(box.path('a.txt'))).toEqual([{ location: box.path('a.txt'), text: 'heron' }]);
  expect(Buffer.from((await original(`${box.path('old.zip')}!/in/b.md`)).bytes).toString()).toBe('heron too');
  expect(await source()).toMatchObject({ state: 'idle', kind: 'folder', documents: 5, problems: [] });
});

test('a target that cannot be used changes nothing', async () => {
  const box = sandbox();
  const { add, api } = await box.open();
  await expect(add(box.path('missing'))).rejects.toThrow(/missing cannot be added. It cannot be found/);
  await expect(add(box.root, {}, 'records')).rejects.toThrow(/JSON Lines/);
  await expect(add(box.data)).rejects.toThrow(/own data/);
  expect((await api.status()).sources).toEqual([]);
});

describe('a later pass', () => {
  test('opens only what changed, also if its size and date are as they were', async () => {
    const box = sandbox({ 'same.txt': 'heron', 'edited.txt': 'heron', 'older.txt': 'heron', 'gone/a.txt': 'heron' });
    utimesSync(box.path('edited.txt'), 1000, 1000);
    const first = await box.open('command', { extractor });
    await first.add();
    await first.close();
    box.reads();

    box.write({ 'edited.txt': 'egret', 'older.txt': 'egret', 'new.txt': 'egret' });
    for (const name of ['edited.txt', 'older.txt']) utimesSync(box.path(name), 1000, 1000);
    rmSync(box.path('gone'), { recursive: true });
    const { update, find } = await box.open('command', { extractor });
    await update();
    expect(box.reads().sort()).toEqual(['edited.txt', 'new.txt', 'older.txt']);
    expect(await find('heron')).toEqual(['same.txt']);
    expect(await find('egret')).toEqual(['edited.txt', 'new.txt', 'older.txt']);
    expect(await find('type:folder')).toEqual([]);
  });

  test('follows moves, also between sources, without reading again', async () => {
    const box = sandbox({ 'one/a.txt': 'heron', 'one/sub/b.txt': 'heron', 'one/c.txt': 'heron', 'two/': '' });
    const { add, update, find, source } = await box.open('command', { extractor });
    await add(box.path('one'));
    await add(box.path('two'));
    box.reads();
    renameSync(box.path('one/a.txt'), box.path('one/plover.txt'));
    renameSync(box.path('one/sub'), box.path('one/moved'));
    renameSync(box.path('one/c.txt'), box.path('two/c.txt'));
    await update();
    expect(await find('heron')).toEqual(['one/moved/b.txt', 'one/plover.txt', 'two/c.txt']);
    expect(await find('plover')).toEqual(['one/plover.txt']);
    expect((await source(1)).documents).toBe(1);
    expect(box.reads()).toEqual([]);
  });

  test("moves an archive's members with it, and reads again when a new name means another format", async () => {
    const box = sandbox({ 'a.zip': zip({ 'b.txt': 'heron' }), 'page.txt': '<p title="egret">stork</p>' });
    const { add, update, find } = await box.open();
    await add();
    renameSync(box.path('a.zip'), box.path('c.zip'));
    renameSync(box.path('page.txt'), box.path('page.html'));
    await update();
    expect([await find('heron'), await find('egret'), await find('stork')]).toEqual([
      ['c.zip!/b.txt'],
      [],
      ['page.html'],
    ]);
  });
});

test('recent and cheap files go first, and OCR waits to be asked for', async () => {
  const box = sandbox({ 'a-big.txt': 'word '.repeat(900_000), 'b-old.txt': 'x', 'c-new.txt': 'SCAN heron' });
  utimesSync(box.path('b-old.txt'), 1000, 1000);
  const { add, update, find, why, source } = await box.open('command', { extractor });
  await add();
  expect(box.reads()).toEqual(['c-new.txt', 'b-old.txt', 'a-big.txt']);
  expect(await find('heron')).toEqual([]);
  expect((await why('c-new.txt')).reason).toMatch(/waiting for OCR/);
  expect((await source()).waitingForOcr).toBe(1);
  await update({ ocr: true });
  expect((await source()).waitingForOcr).toBe(0);
  expect(await find('heron')).toEqual(['c-new.txt']);
  await update({ ocr: true });
  expect(box.reads()).toEqual(['c-new.txt by OCR']);
});

describe('offline', () => {
  test('a missing root or an empty mount point keeps its documents, and an emptied folder does not', async () => {
    const box = sandbox({ 'a.txt': 'heron' });
    const { add, update, find, source } = await box.open();
    const look = async () => [await update(), (await source()).state, await find('heron')].slice(1);
    await add();
    renameSync(box.root, join(box.top, 'away'));
    expect(await look()).toEqual(['offline', ['a.txt']]);
    mkdirSync(box.root);
    expect(await look()).toEqual(['offline', ['a.txt']]);
    rmSync(box.root, { recursive: true });
    renameSync(join(box.top, 'away'), box.root);
    expect(await look()).toEqual(['idle', ['a.txt']]);
    rmSync(box.path('a.txt'));
    expect(await look()).toEqual(['idle', []]);
  });

  test('a source is pointed at a copy of itself without reading again', async () => {
    const box = sandbox({ 'old/sub/a.txt': 'heron', 'old/b.txt': 'heron' });
    const { add, edit, find, source } = await box.open('command', { extractor });
    await add(box.path('old'));
    cpSync(box.path('old'), box.path('new'), { recursive: true, preserveTimestamps: true });
    box.write({ 'new/b.txt': 'an egret' });
    box.reads();
    await edit({ location: box.path('new') });
    expect([await find('heron'), await find('egret')]).toEqual([['new/sub/a.txt'], ['new/b.txt']]);
    expect(box.reads()).toEqual(['new/b.txt']);
    expect((await source()).documents).toBe(3);
  });

  test.skipIf(process.platform === 'win32')('a folder that cannot be read keeps its documents', async () => {
    const box = sandbox({ 'sub/a.txt': 'heron' });
    const { add, update, find, source } = await box.open();
    await add();
    // Nothing is closed to root, so the pass runs as someone else.
    const asRoot = process.geteuid() === 0;
    for (const path of asRoot
      ? [box.top, box.data, join(box.data, 'index'), join(box.data, 'reading'), ...filesBelow(box.data)]
      : [])
      chmodSync(path, 0o777);
    chmodSync(box.path('sub'), 0);
    try {
      if (asRoot) process.seteuid(65534);
      await update();
    } finally {
      if (asRoot) process.seteuid(0);
      chmodSync(box.path('sub'), 0o755);
    }
    expect(await find('heron')).toEqual(['sub/a.txt']);
    expect((await source()).problems).toEqual([
      { location: box.path('sub'), reason: 'Permission to read it was denied.' },
    ]);
    await update();
    expect((await source()).problems).toEqual([]);
  });
});

test('a cloud placeholder is found by name and never opened', async ({ skip }) => {
  const box = sandbox({ 'Dropbox/plan.txt': '' });
  truncateSync(box.path('Dropbox/plan.txt'), 50_000);
  if (statSync(box.path('Dropbox/plan.txt')).blocks > 0) skip('This file system has no sparse files.');
  const { add, update, find, source, original } = await box.open('command', { extractor });
  await add();
  expect([await find('plan'), box.reads()]).toEqual([['Dropbox/plan.txt'], []]);
  expect((await source()).skipped).toEqual({ [RULES.placeholder]: 1 });
  await expect(original(box.path('Dropbox/plan.txt'))).rejects.toThrow(/cloud/);
  box.write({ 'Dropbox/plan.txt': 'heron' });
  await update();
  expect(await find('heron')).toEqual(['Dropbox/plan.txt']);
});

test('rules cover members and keys by any name, are counted and explained, and can change', async () => {
  const box = sandbox({
    'a.txt': 'heron',
    '.env': 'heron',
    deploy: '-----BEGIN OPENSSH PRIVATE KEY-----\nheron',
    'drafts/b.txt': 'heron',
    'c.zip': zip({ 'app/.env': 'heron', 'drafts/d.txt': 'heron' }),
  });
  const { add, edit, find, source, why } = await box.open();
  await add();
  expect(await find('heron')).toEqual(['a.txt', 'c.zip!/drafts/d.txt', 'drafts/b.txt']);
  expect((await source()).skipped).toEqual({ [RULES.environment]: 2, [RULES.keys]: 1 });
  for (const name of ['.env', 'c.zip!/app/.env']) {
    expect(await why(name)).toEqual({ indexed: false, reason: expect.stringContaining(RULES.environment) });
  }
  expect(await why('a.txt')).toEqual({ indexed: true, reason: 'It is in the index.' });
  expect((await why('deploy')).reason).toMatch(/private key/);
  expect((await why('nothing.txt')).reason).toMatch(/cannot be found/);
  expect((await why('../reads')).reason).toMatch(/not inside any source/);

  await edit({ options: { exclude: ['drafts'], include: ['deploy'] } });
  expect(await find('heron')).toEqual(['a.txt', 'deploy']);
  expect((await why('drafts/b.txt')).reason).toMatch(/Your rule drafts/);
  await add(box.root, { exclude: ['a.*'] });
  expect(await find('heron')).toEqual(['deploy']);
});

test('nested and overlapping sources give one hit a file', async () => {
  const box = sandbox({ 'a.txt': 'heron', 'in/b.txt': 'heron' });
  symlinkSync(box.root, join(box.top, 'link'), 'junction');
  const { add, api, update, find } = await box.open('command', { extractor });
  const counts = async () => (await api.status()).sources.map(({ documents }) => documents);
  await add();
  box.reads();
  await add(join(box.top, 'link'));
  await add(box.path('in'));
  await add(box.path('a.txt'));
  await update();
  expect([await find('heron'), await counts(), box.reads()]).toEqual([['a.txt', 'in/b.txt'], [1, 1, 1], []]);
  await api.removeSource({ source: 2 });
  expect([await find('heron'), await counts()]).toEqual([
    ['a.txt', 'in/b.txt'],
    [2, 1],
  ]);
  await api.removeSource({ source: 1 });
  expect(await find('heron')).toEqual(['a.txt']);
});

test('a large records file is shared among workers and replaced as a whole', async () => {
  const line = (index) => JSON.stringify({ _id: `r${index}`, text: `heron ${'padding '.repeat(600)}` });
  const box = sandbox({ 'r.jsonl': `${Array.from({ length: 2000 }, (_, index) => line(index)).join('\n')}\n{oops\n` });
  const { add, find, source, api, original } = await box.open('command', { workers: 2 });
  await add(box.path('r.jsonl'), {}, 'records');
  expect(new Set(await find('heron')).size).toBe(2000);
  expect((await api.stats()).segments).toBe(2);
  expect((await source()).problems).toEqual([
    { location: box.path('r.jsonl'), reason: 'Line 2001 is not valid JSON.' },
  ]);

  const secret = join(box.top, 'reads');
  box.write({ 'r.jsonl': `${line(7)}\n${JSON.stringify({ url: secret, text: 'egret' })}` });
  await add(box.path('r.jsonl'));
  expect([await find('heron'), await find('egret')]).toEqual([['r.jsonl#r7'], ['../reads']]);
  await expect(original(secret)).rejects.toThrow(/not a file/);
});

test('text that a worker was still holding leaves the disk with its source too', async () => {
  const box = sandbox({ 'keep/a.txt': 'heron' });
  const wait = (name) => `AWAIT ${join(box.top, name)}`;
  box.write({ 'private/b.txt': `${wait('first')} zzyzxqwvk` });
  const { api, find, close } = await box.open('command', { extractor });
  await api.addSource({ target: box.path('private') });
  await eventually(box.reads).toEqual(['private/b.txt']);
  await api.addSource({ target: box.path('keep') });
  await api.setPaused({ source: 1, paused: true });
  mkdirSync(join(box.top, 'first'));
  await api.removeSource({ source: 1 });
  await api.settled({});
  expect(await find('heron')).toEqual(['keep/a.txt']);
  await close();
  expect(filesBelow(box.data).filter((path) => readFileSync(path).includes('zzyzxqwvk'))).toEqual([]);
});

test.each(['removing its source', 'a new rule'])('%s takes text off the disk', async (way) => {
  const box = sandbox({ 'keep/a.txt': 'heron', 'private/zzyzxqwvk.txt': 'zzyzxqwvk' });
  const { add, api, edit, find } = await box.open();
  const onDisk = () =>
    filesBelow(box.data).some((path) => !/lock$/.test(path) && readFileSync(path).includes('zzyzxqwvk'));
  await Promise.all(way === 'a new rule' ? [add()] : [add(box.path('private')), add(box.path('keep'))]);
  expect(onDisk()).toBe(true);
  if (way === 'a new rule') await edit({ options: { exclude: ['private'] } });
  else {
    await api.setFavourite({ location: box.path('private/zzyzxqwvk.txt'), favourite: true });
    await api.removeSource({
      source: (await api.status()).sources.find(({ location }) => location.endsWith('private')).id,
    });
  }
  expect(onDisk()).toBe(false);
  expect(await find('heron')).toEqual(['keep/a.txt']);
});
