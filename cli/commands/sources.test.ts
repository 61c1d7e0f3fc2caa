import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, site, user } from '../testing/command.ts';

it('adds, updates, edits, moves and removes a folder', async () => {
  const cwd = folderWith({ 'notes/plan.txt': 'walnut plan', 'notes/old/draft.txt': 'walnut draft' });
  const dowser = user({ cwd });
  expect(await dowser.ok('add', 'notes/', '--exclude', 'old')).toContain(join(cwd, 'notes'));
  expect(await dowser.found('walnut')).toEqual([join(cwd, 'notes/plan.txt')]);
  expect(await dowser.json('why', 'notes/old/draft.txt')).toEqual({
    indexed: false,
    reason: expect.stringContaining('old'),
  });

  writeFileSync(join(cwd, 'notes/plan.txt'), 'hazelnut plan');
  await dowser.ok('update', 'notes');
  await dowser.ok('edit', '1', '--every', '5');
  expect(await dowser.json('status')).toMatchObject({
    bytesOnDisk: expect.any(Number),
    sources: [
      {
        location: join(cwd, 'notes'),
        kind: 'folder',
        state: 'idle',
        problems: [],
        options: { exclude: ['old'], everyMinutes: 5 },
      },
    ],
  });

  renameSync(join(cwd, 'notes'), join(cwd, 'moved'));
  await dowser.ok('move', 'notes', 'moved');
  expect(await dowser.found('hazelnut')).toEqual([join(cwd, 'moved/plan.txt')]);
  await dowser.ok('remove', 'moved');
  expect(await dowser.json('status')).toMatchObject({ documents: 0, sources: [] });
});

it("says that a site's options do nothing for a folder", async () => {
  const cwd = folderWith({ 'notes/old/draft.txt': 'walnut' });
  const dowser = user({ cwd });
  const told = async (...args) => (await dowser.run(...args)).stderr.match(/--.* is for websites.*/g);
  const address = await site((path) => (path === '/' ? 'walnut grove' : undefined));
  expect(await told('add', 'notes', address, '--depth', '0', '--every', '5')).toEqual([
    `--depth is for websites, and does nothing for ${join(cwd, 'notes')}.`,
  ]);
  expect(await dowser.found('walnut')).toHaveLength(2);
  expect(await told('edit', 'notes', '--max-pages', '1', '--render')).toHaveLength(2);
  expect(await told('edit', 'notes', '--every', '9')).toBeNull();
});

it('changes nothing when a target is missing, and does not take a mistyped path for a site', async () => {
  const dowser = user({ cwd: folderWith({ 'real/a.txt': 'a' }) });
  expect(await dowser.run('add', 'real', 'report.pdf')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no file or folder "report.pdf"'),
  });
  expect(await dowser.run('remove', 'real')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not a source'),
  });
  expect((await dowser.json('status')).sources).toEqual([]);
});

it.each(['reading', 'index', 'index-damaged'])("refuses a data folder that holds the user's own %s", async (name) => {
  const data = folderWith({ [`${name}/1.txt`]: 'mine' });
  expect(await user().run('add', data, '--data', data)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`would replace "${name}"`),
  });
  expect(readdirSync(data, { recursive: true })).toEqual([name, join(name, '1.txt')]);
});

it('crawls a site typed without its scheme, and exports its links', async () => {
  const pages = {
    '/': '<title>Start</title>Quince index <a href="/one">first page</a>',
    '/one': '<title>One</title>Quince jelly <a href="/two">second page</a>',
    '/two': '<title>Two</title>Quince paste',
  };
  const base = await site((path) => pages[path]);
  const dowser = user();
  await dowser.ok('add', base.replace('http://', ''), '--depth', '1');
  expect(await dowser.found('quince')).toEqual([`${base}/`, `${base}/one`]);
  expect(await dowser.ok('why', `${base.replace('http://', '')}/two`)).toMatch(/deep|depth/i);
  expect(await dowser.ok('show', base)).toContain('Quince index');
  expect((await dowser.ok('export', 'links')).split('\n')).toContain(
    JSON.stringify({ from: `${base}/`, to: `${base}/one`, text: 'first page' }),
  );
  expect(await dowser.run('add', `${base}/missing`)).toMatchObject({ code: 1, stderr: expect.stringContaining('404') });
});

it('succeeds with some bad records, and lists them', async () => {
  const cwd = folderWith({ 'a.jsonl': '{"_id":"r1","title":"Plum","text":"damson"}\n{broken\n' });
  const dowser = user({ cwd });
  await dowser.ok('add', '--records', 'a.jsonl');
  expect((await dowser.json('search', 'damson')).hits).toMatchObject([{ id: 'r1', title: 'Plum' }]);
  expect(await dowser.ok('problems')).toContain('Line 2');
});

it('leaves a sound index on Ctrl-C, and adding again finishes the job', async () => {
  let interrupt = () => {};
  const base = await site((path) => {
    const number = Number(path.slice(1));
    if (number === 20) interrupt();
    return number < 40 ? `Medlar number${number} <a href="/${number + 1}">next</a>` : undefined;
  });
  const dowser = user();
  const { child, ended } = dowser.start(['add', `${base}/0`]);
  interrupt = () => child.kill('SIGINT');
  expect((await ended).code).toBe(130);
  expect(await dowser.ok('check')).toContain('sound');
  await dowser.ok('add', `${base}/0`);
  expect((await dowser.json('search', 'medlar')).total).toBe(40);
});

it('watches, takes changes from other commands, and stops cleanly', async () => {
  const folder = folderWith({ 'a.txt': 'first' });
  const dowser = user();
  const { child, ended } = dowser.start(['watch']);
  await once(child.stderr, 'data');
  await dowser.ok('add', folder);
  writeFileSync(join(folder, 'b.txt'), 'gooseberry');
  await expect.poll(() => dowser.found('gooseberry'), { timeout: 30_000 }).toEqual([join(folder, 'b.txt')]);
  child.kill('SIGTERM');
  expect((await ended).code).toBe(0);
});

it.skipIf(process.platform === 'win32')('hands a query to the app as one argument', async () => {
  const folder = folderWith();
  const app = join(folder, 'app');
  writeFileSync(app, `#!/bin/sh\nprintf '%s|' "$@" "$DOWSER_DATA" > "$0.part" && mv "$0.part" "$0.said"`, {
    mode: 0o755,
  });
  await user({ env: { DOWSER_APP: app, DISPLAY: ':0' } }).ok('open', 'tax $HOME', '-draft', '--data', folder);
  await expect.poll(() => existsSync(`${app}.said`), { timeout: 30_000 }).toBe(true);
  expect(readFileSync(`${app}.said`, 'utf8')).toBe(`--open=tax $HOME -draft|${folder}|`);
});

it('says how to have a picture read, and that it waits for OCR until it is', async () => {
  const dowser = user({ cwd: folderWith({ 'receipt.png': 'not looked at before OCR' }) });
  expect(await dowser.ok('add', '.')).not.toContain('OCR');
  expect(await dowser.ok('why', 'receipt.png')).toContain('--ocr-pictures');
  expect(await dowser.ok('edit', '.', '--ocr-pictures')).toContain('Waiting for OCR: 1 file.');
  expect((await dowser.run('check', '--rebuild')).stderr).toContain('Waiting for OCR: 1 file.');
  expect(await dowser.ok('update', '--ocr')).not.toContain('Waiting');
});
