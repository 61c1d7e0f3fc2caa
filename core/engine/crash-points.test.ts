// Moments too short for the soak's kills to be sure of meeting.
import { spawnSync } from 'node:child_process';
import { linkSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPointer, storePath } from '../index/store/pointer.ts';
import { Store, SUPERSEDED } from '../index/store/store.ts';
import { documentOf, indexOf } from '../index/testing/test-index.ts';
import { CommitQueue } from './indexer/commit-queue.ts';
import { sandbox } from './testing/sandbox.ts';

test('the small files are replaced whole, and never written in place', async () => {
  const box = sandbox({ 'one/a.txt': 'heron', 'two/b.txt': 'egret' });
  const { add, api } = await box.open();
  const changeAll = async (folder, theme) => {
    await add(box.path(folder));
    await api.changeSettings({ theme });
    await api.setSaved({ query: folder, saved: true });
    await api.compact();
  };
  await changeAll('one', 'dark');
  const files = ['sources.json', 'settings.json', 'history.json', 'index/store.json'].map((name, at) => {
    const [path, link] = [join(box.data, name), join(box.top, `link ${at}`)];
    linkSync(path, link);
    return { path, link, before: readFileSync(path, 'utf8') };
  });
  await changeAll('two', 'light');
  for (const { path, link, before } of files) {
    expect(readFileSync(path, 'utf8')).not.toBe(before);
    expect(readFileSync(link, 'utf8')).toBe(before);
  }
});

test('a compaction that died before it named its new file leaves the old one in use', async () => {
  const index = indexOf({ '/a': 'heron' });
  const store = new Store(storePath(index.folder, 1));
  store.transact(() => store.setRevision(SUPERSEDED));
  expect(index.found('heron')).toEqual(['/a']);
  await index.reopen();
  store.refresh();
  expect(store.revision()).not.toBe(SUPERSEDED);
  await store.close();
});

test('a page is never recorded as fetched before its text is committed', () => {
  const index = indexOf();
  const queue = new CommitQueue(index.writer);
  const { segments, put } = index.stage([documentOf('/page', 'heron')]);
  const task = { ...put[0], orders: [], awaited: 1, state: 'undecided' };
  const state = () => [index.writer.row('pages', '/page'), index.found('heron')];
  queue.add(task);
  queue.keep(task, 'stamp');
  queue.append([], [{ table: 'pages', key: '/page', value: 'fetched' }], task);
  queue.commit();
  expect(state()).toEqual([undefined, []]);
  queue.handedOver(task, { segments, orders: [] });
  queue.commit();
  expect(state()).toEqual(['fetched', ['/page']]);
});

test("a process killed inside a transaction does not leave LMDB's own lock held", () => {
  // The store stays open here, so that nothing sets its locks up anew.
  const index = indexOf({ '/a': 'heron' });
  const path = storePath(index.folder, readPointer(index.folder).generation);
  const program = `require('lmdb').open({ path: process.argv[1], overlappingSync: false, maxReaders: 512 })
    .transactionSync(() => require('fs').writeSync(1, 'inside') && process.kill(process.pid, 'SIGKILL'))`;
  expect(spawnSync(process.execPath, ['-e', program, path], { encoding: 'utf8' }).stdout).toBe('inside');
  expect(index.add({ '/b': 'heron' }).found('heron')).toEqual(['/a', '/b']);
});
