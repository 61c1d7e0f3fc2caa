import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { openLog } from './data/log.ts';
import { startResident } from './testing/processes.ts';
import { eventually, extractor, filesBelow, sandbox } from './testing/sandbox.ts';

const storeFile = (box) => filesBelow(join(box.data, 'index')).find((path) => path.endsWith('.mdb'));

async function indexed(files = { 'a.txt': 'heron' }) {
  const box = sandbox(files);
  const engine = await box.open();
  await engine.add();
  await engine.api.setSaved({ query: 'birds', saved: true });
  await engine.api.changeSettings({ theme: 'dark' });
  await engine.close();
  return box;
}

describe('a bad file costs only itself', () => {
  test.each([
    ['HANG', /time limit/, { stallMs: 2000 }],
    ['HEAP', /more memory/, { readerBytes: 2 ** 28 }],
    ['BUFFERS', /more memory/, { readerBytes: 2 ** 28 }],
    ['WASM', /more memory/, { readerBytes: 2 ** 28 }],
    ['EXIT', /crashed/, {}],
    ['UNCAUGHT', /crashed/, {}],
    ['THROW', /damaged/, {}],
  ])('%s', async (fault, reason, limits) => {
    const box = sandbox({ 'a.txt': 'heron', 'bad.txt': `${fault} confidential`, 'c.txt': 'heron' });
    const { add, update, find, source, api } = await box.open('command', { extractor, ...limits });
    await add();
    expect([await find('heron'), await find('bad')]).toEqual([['a.txt', 'c.txt'], ['bad.txt']]);
    expect((await source()).problems).toEqual([
      { location: box.path('bad.txt'), reason: expect.stringMatching(reason) },
    ]);
    expect(await api.check()).toEqual([]);
    // A command's death counts against a file only once memory has started to run away.
    if (fault !== 'HEAP')
      expect(existsSync(join(box.data, 'reading', 'armed'))).toBe(['BUFFERS', 'WASM'].includes(fault));
    for (const log of filesBelow(box.data).filter((path) => path.endsWith('.log'))) {
      expect(readFileSync(log, 'utf8')).not.toMatch(new RegExp(`confidential|${fault} `));
    }

    box.reads();
    await update();
    expect(box.reads()).toEqual([]);
    if (fault === 'THROW') await update({ retry: true });
    box.write({ 'bad.txt': 'heron' });
    await update();
    expect(box.reads()).toHaveLength(fault === 'THROW' ? 2 : 1);
    expect(await source()).toMatchObject({ problems: [], documents: 3 });
  });
});

test('a nearly full disk stops indexing with a message, while search goes on', async () => {
  const box = await indexed();
  box.write({ 'b.txt': 'heron' });
  const full = await box.open('command', { reserveBytes: 2 ** 60 });
  await expect(full.update()).rejects.toThrow(/nearly full/);
  expect((await full.api.status()).message).toMatch(/nearly full/);
  expect(await full.find('heron')).toEqual(['a.txt']);
  await full.close();
  const { update, find } = await box.open();
  await update();
  expect(await find('heron')).toEqual(['a.txt', 'b.txt']);
});

describe.each(['reader', 'command', 'resident'])('a %s', (role) => {
  test.each([
    ['truncated', (path) => truncateSync(path, 9000)],
    ['garbage', (path) => writeFileSync(path, Buffer.alloc(statSync(path).size, 'garbage'))],
  ])('rebuilds a %s store, and keeps what the user typed in', async (_name, damage) => {
    const box = await indexed();
    damage(storeFile(box));
    const { api, find, notices, update } = await box.open(role);
    if (role === 'command') await update();
    if (role === 'resident') await eventually(() => find('heron')).toEqual(['a.txt']);
    expect(await find('heron')).toEqual(['a.txt']);
    expect((await api.status()).message).toMatch(/damaged/);
    expect(notices).toEqual([expect.stringMatching(/damaged/)]);
    expect([(await api.history()).saved, (await api.settings()).theme]).toEqual([['birds'], 'dark']);
    expect(existsSync(join(box.data, 'index-damaged'))).toBe(true);
  });
});

test('damage inside a segment is found by the search that meets it, and rebuilding can be asked for', async () => {
  // Punctuation that hardly compresses, so that the middle of the store is stored text whatever its layout.
  const noise = Array.from(createHash('shake256', { outputLength: 400_000 }).digest(), (byte) => ',;:!?()='[byte % 8]);
  const content = `heron ${noise.join('')}`;
  const box = await indexed({ 'a.txt': content });
  const bytes = readFileSync(storeFile(box));
  writeFileSync(storeFile(box), bytes.fill(0, bytes.length / 2, bytes.length / 2 + 8192));
  const { api, text, find, notices } = await box.open();
  expect((await text(box.path('a.txt')))[0].text).toBe(content);
  expect([notices.length, await api.check()]).toEqual([1, []]);
  await api.rebuild();
  await api.settled({});
  expect([notices.length, await find('heron'), (await api.status()).message]).toEqual([1, ['a.txt'], undefined]);
});

test("a resident's indexer is started again when its thread dies", async () => {
  const box = sandbox();
  box.write({ 'slow.txt': `AWAIT ${join(box.top, 'go')} heron` });
  const started = once(process, 'worker');
  const { add, find } = await box.open('resident', { extractor });
  const adding = add();
  await eventually(box.reads).toEqual(['slow.txt']);
  await (await started)[0].terminate();
  writeFileSync(join(box.top, 'go'), '');
  await adding;
  expect(await find('heron')).toEqual(['slow.txt']);
});

test('a store from a newer version is refused and left untouched', async () => {
  const box = await indexed();
  const pointer = join(box.data, 'index', 'store.json');
  writeFileSync(pointer, JSON.stringify({ ...JSON.parse(readFileSync(pointer, 'utf8')), format: 99 }));
  const contents = () => filesBelow(join(box.data, 'index')).map((path) => [path, readFileSync(path, 'hex')]);
  const before = contents();
  const { api, find, update } = await box.open();
  for (const attempt of [
    () => find('heron'),
    update,
    api.rebuild,
    () => api.changeSettings({ indexFolder: box.root }),
  ]) {
    await expect(attempt()).rejects.toThrow(/newer/);
  }
  expect(contents()).toEqual(before);
});

test('a damaged list of sources is refused and not overwritten; a deleted one leaves no documents behind', async () => {
  const box = await indexed({ 'a.txt': 'heron', 'other/': '' });
  const list = join(box.data, 'sources.json');
  writeFileSync(list, '{ "sources": [');
  const { add, find } = await box.open();
  await expect(add()).rejects.toThrow(/sources.json cannot be read/);
  expect(readFileSync(list, 'utf8')).toBe('{ "sources": [');
  rmSync(list);
  await add(box.path('other'));
  expect(await find('heron')).toEqual([]);
});

describe('several processes', () => {
  test('commands hand their changes to a resident, and a lock dies with its holder', async () => {
    const box = sandbox({ 'one/a.txt': 'heron', 'two/b.txt': 'heron' });
    mkdirSync(box.data, { mode: 0o755 });
    const resident = startResident({ data: box.data, root: box.path('one') });
    await resident.outcome;
    const { add, update, find } = await box.open();
    await add(box.path('two'));
    // Only the resident has the extractor that notes what it reads.
    expect(box.reads()).toEqual(['one/a.txt', 'two/b.txt']);
    if (process.platform !== 'win32') {
      for (const path of [box.data, join(box.data, 'writer.sock'), ...filesBelow(box.data)]) {
        expect([path, statSync(path).mode & 0o077]).toEqual([path, 0]);
      }
    }
    const stranger = connect(JSON.parse(readFileSync(join(box.data, 'writer.json'), 'utf8')).path);
    stranger.end('wrong secret\n{"t":"q","i":"1","m":"live","a":[]}\n');
    expect(await readAll(stranger)).toBe('');
    await resident.kill();
    box.write({ 'one/c.txt': 'heron' });
    await update();
    expect(await find('heron')).toEqual(['one/a.txt', 'one/c.txt', 'two/b.txt']);
  });

  test('a command finishes its work when the holder leaves in the middle, and a resident then takes over', async () => {
    const box = sandbox();
    box.write({ 'slow.txt': `AWAIT ${join(box.top, 'never')} heron` });
    const holder = await box.open('command', { extractor });
    await holder.update();
    const guest = await box.open();
    const adding = guest.add();
    await eventually(box.reads).toEqual(['slow.txt']);
    expect((await (await box.open('command')).source()).state).toBe('indexing');
    await holder.close();
    await adding;
    expect(await guest.find('heron')).toEqual(['slow.txt']);

    const resident = await box.open('resident');
    await guest.close();
    box.write({ 'new.txt': 'egret' });
    await eventually(() => resident.find('egret')).toEqual(['new.txt']);
  });

  test('many commands at once all finish, in a data folder too deep for a socket', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const box = sandbox(Object.fromEntries(names.map((name) => [`${name}/x.txt`, 'heron'])));
    box.data = join(box.top, 'deep'.repeat(30));
    mkdirSync(box.data);
    await Promise.all(
      names.map(async (name) => {
        const { add, close } = await box.open();
        await add(box.path(name));
        await close();
      }),
    );
    expect(await (await box.open('reader')).find('heron')).toHaveLength(4);
  });
});

test('logs rotate', () => {
  const { data } = sandbox();
  const log = openLog(data, 'test');
  for (let line = 0; line < 40; line++) log.info('x'.repeat(100_000));
  const sizes = filesBelow(data).map((path) => statSync(path).size);
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThan(1_200_000);
});
