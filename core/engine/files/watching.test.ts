import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { constants, getPriority } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, extractor, sandbox } from '../testing/sandbox.ts';

const threads = () => process.report.getReport().workers.flatMap(({ workers }) => workers).length;

test('saves, renames, moves and deletions show without being asked for', async () => {
  const box = sandbox({ 'a.txt': 'heron', 'sub/deep/b.txt': 'heron', '.git/': '' });
  const { add, find, onStatus } = await box.open('resident', { extractor });
  const revisions = new Set();
  onStatus((status) => revisions.add(status.revision));
  await add();

  box.write({ 'a.txt': 'egret', 'new/er/c.txt': 'egret', '.env': 'egret', 'node_modules/d.txt': 'egret' });
  await eventually(() => find('egret')).toEqual(['a.txt', 'new/er/c.txt']);

  box.write({ '.a.txt.tmp': 'stork' });
  renameSync(box.path('.a.txt.tmp'), box.path('a.txt'));
  await eventually(() => find('stork')).toEqual(['a.txt']);

  box.reads();
  renameSync(box.path('sub'), box.path('new/moved'));
  await eventually(() => find('heron')).toEqual(['new/moved/deep/b.txt']);
  expect(box.reads()).toEqual([]);
  box.write({ 'new/moved/deep/b.txt': 'crane' });
  await eventually(() => find('crane')).toEqual(['new/moved/deep/b.txt']);

  box.write({ '.gitignore': 'moved' });
  await eventually(() => find('crane')).toEqual([]);
  box.write({ '.gitignore': '' });
  await eventually(() => find('crane')).toEqual(['new/moved/deep/b.txt']);

  rmSync(box.path('new'), { recursive: true });
  box.write({ 'new/moved/e.txt': 'crane' });
  await eventually(() => find('crane OR egret')).toEqual(['new/moved/e.txt']);
  expect(revisions.size).toBeGreaterThan(1);
});

test('a checkout of many files is caught whole, and the workers exit afterwards', async () => {
  const many = (text) =>
    Object.fromEntries(Array.from({ length: 1200 }, (_, index) => [`${index % 30}/${index}.txt`, text]));
  const box = sandbox(many('heron'));
  const { add, find } = await box.open('resident', { workers: 2, idleMs: 200 });
  await add();
  box.write(many('egret'));
  await eventually(async () => (await find('egret')).length).toBe(1200);
  expect(await find('heron')).toEqual([]);
  await eventually(threads).toBe(0);
});

test('a saved file does not wait for a slow one, and a slow one saved again ends up current', async () => {
  const box = sandbox();
  const go = join(box.top, 'go');
  box.write({ 'slow.txt': `AWAIT ${go} heron` });
  const { api, find } = await box.open('resident', { extractor });
  await api.addSource({ target: box.root });
  await eventually(box.reads).toEqual(['slow.txt']);
  if (process.platform === 'linux') {
    // The indexer's thread and a worker. On Linux, a thread's id stands for that thread alone.
    const priorities = readdirSync('/proc/self/task').map((thread) => getPriority(Number(thread)));
    expect(
      priorities.filter((priority) => priority >= constants.priority.PRIORITY_BELOW_NORMAL).length,
    ).toBeGreaterThan(1);
  }
  box.write({ 'quick.txt': 'egret', 'slow.txt': 'egret' });
  await eventually(() => find('egret')).toEqual(['quick.txt', 'slow.txt']);
  mkdirSync(go);
  await api.settled({});
  expect([await find('heron'), await find('egret')]).toEqual([[], ['quick.txt', 'slow.txt']]);
});

test('an update waits for the file that the watch is reading, and does not read it too', async () => {
  const box = sandbox();
  const go = join(box.top, 'go');
  const { api, add, update, find } = await box.open('resident', { extractor, workers: 2 });
  await add();
  writeFileSync(join(box.top, 'slow.txt'), `AWAIT ${go} heron`);
  renameSync(join(box.top, 'slow.txt'), box.path('slow.txt'));
  await eventually(box.reads).toEqual(['slow.txt']);
  const found = update().then(() => find('heron'));
  await sleep(300);
  mkdirSync(go);
  expect([await found, box.reads(), await api.check()]).toEqual([['slow.txt'], [], []]);
});

test('folders beyond the share of watches are scanned on a schedule, and the source says so', async () => {
  const box = sandbox({ 'a/': '', 'b/': '', 'c/': '' });
  const { add, find, source } = await box.open('resident', { watches: 1, minuteMs: 30 });
  await add();
  await eventually(async () => (await source()).message).toMatch(/watches. It is checked every 10 minutes/);
  box.write({ 'a/1.txt': 'heron', 'b/2.txt': 'heron', 'c/3.txt': 'heron' });
  await eventually(() => find('heron')).toEqual(['a/1.txt', 'b/2.txt', 'c/3.txt']);
});

test('a root that goes is offline, and is watched again when it is back', async () => {
  const box = sandbox({ 'a.txt': 'heron' });
  const { add, find, source } = await box.open('resident', { minuteMs: 100 });
  await add();
  renameSync(box.root, join(box.top, 'away'));
  await eventually(async () => (await source()).state).toBe('offline');
  expect(await find('heron')).toEqual(['a.txt']);
  renameSync(join(box.top, 'away'), box.root);
  await eventually(async () => (await source()).state).toBe('idle');
  box.write({ 'a.txt': 'egret' });
  await eventually(() => find('egret')).toEqual(['a.txt']);
});

test('a single file is watched, and changes made while closed are caught at start', async () => {
  const box = sandbox({ 'a.txt': 'heron', 'b.txt': 'egret' });
  const command = await box.open();
  await command.add(box.path('a.txt'));
  await command.close();
  box.write({ 'a.txt': 'egret' });
  const { find } = await box.open('resident');
  await eventually(() => find('egret')).toEqual(['a.txt']);
  box.write({ 'a.txt': 'stork', 'b.txt': 'stork' });
  await eventually(() => find('stork')).toEqual(['a.txt']);
});

test('pausing stops a slow file and lasts through a restart; on battery, OCR waits', async () => {
  const box = sandbox({ 'slow.txt': 'HANG' });
  const first = await box.open('resident', { extractor });
  await first.api.addSource({ target: box.root });
  await eventually(box.reads).toEqual(['slow.txt']);
  await first.api.setPaused({ paused: true });
  await expect(first.api.settled({})).rejects.toThrow(/paused/);
  await first.close();

  box.write({ 'slow.txt': 'SCAN heron' });
  const { api, find, source, setOnBattery, update } = await box.open('resident', { extractor });
  expect(await source()).toMatchObject({ state: 'paused', documents: 0 });
  setOnBattery(true);
  await api.setPaused({ paused: false });
  await api.settled({});
  await update();
  expect([box.reads(), await find('heron')]).toEqual([['slow.txt'], []]);
  setOnBattery(false);
  await eventually(() => find('heron')).toEqual(['slow.txt']);
});
