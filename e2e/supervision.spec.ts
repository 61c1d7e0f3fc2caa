import { existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './harness.ts';
import { activate, button, expectAccessible, rows, search } from './window/testing/window.ts';

async function withNote(dowser) {
  const page = await dowser.start();
  await dowser.add(dowser.folder('notes', { 'a.txt': 'kookaburra' }));
  await page.evaluate(() => {
    window.states = [];
    window.dowser.onEngine(({ state }) => states.push(state));
  });
  return {
    states: () => page.evaluate(() => states),
    found: () =>
      dowser.call('search', { query: 'kookaburra' }).then(
        ({ total }) => total,
        (error) => error.message,
      ),
  };
}

test('a dead engine comes back, and one that keeps dying waits to be asked', async ({ dowser }) => {
  const { states, found } = await withNote(dowser);
  await dowser.killEngine();
  await expect.poll(states).toEqual(['running', 'restarting', 'running']);
  expect(await found()).toBe(1);
  expect(readFileSync(join(dowser.data, 'logs', 'app.log'), 'utf8')).toContain("engine's process ended");

  while ((await states()).at(-1) === 'running') {
    const seen = (await states()).length;
    await dowser.killEngine();
    await expect.poll(async () => (await states()).slice(seen).join()).toMatch(/running|failed/);
  }
  expect(await found()).toMatch('keeps stopping');
  const { page } = dowser;
  await search(page, 'kookaburra');
  await expect(page.getByRole('heading', { name: 'Waiting for the search engine' })).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('keeps stopping');
  await expectAccessible(page);
  await activate(button(page, 'Try again'));
  await expect(rows(page)).toHaveCount(1);
});

test('the engine keeps its compiled form, and the next start takes it', async ({ dowser }) => {
  await dowser.cli('add', dowser.folder('notes', { 'a.txt': 'kookaburra' }));
  const folder = join(dowser.data, 'desktop', 'compiled', 'engine');
  const kept = () => readdirSync(folder).map((name) => statSync(join(folder, name)).mtimeMs);
  // The indexer, which opens the door for commands, starts once that is decided.
  const door = join(dowser.data, 'writer.json');
  async function runUntilIndexing() {
    rmSync(door, { force: true });
    await dowser.start();
    await expect.poll(() => existsSync(door)).toBe(true);
    await dowser.stop();
  }
  await runUntilIndexing();
  const first = kept();
  expect(first).toHaveLength(1);
  await runUntilIndexing();
  expect(kept()).toEqual(first);
});

test('the window outlives a store that is cut short under the engine, and the index is rebuilt', async ({ dowser }) => {
  test.skip(process.platform === 'win32', 'Windows does not let a mapped file be cut.');
  const { found } = await withNote(dowser);
  const index = join(dowser.data, 'index');
  const stores = readdirSync(index).filter((name) => name.endsWith('.mdb'));
  expect(stores).not.toEqual([]);
  for (const name of stores) truncateSync(join(index, name), 8192);
  await expect
    .poll(async () => [await found(), (await dowser.call('status', undefined).catch(() => ({}))).message])
    .toEqual([1, expect.stringMatching(/damaged/)]);
});

test('a page that crashes is loaded again', async ({ dowser }) => {
  await dowser.start();
  await dowser.call('status', undefined);
  const answer = await dowser.app.evaluate(async ({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    const loaded = new Promise((done) =>
      contents.once('render-process-gone', () => contents.once('did-finish-load', done)),
    );
    process.kill(contents.getOSProcessId(), 'SIGKILL');
    await loaded;
    return contents.executeJavaScript('dowser.call("status")');
  });
  expect(answer.documents).toBe(0);
});
