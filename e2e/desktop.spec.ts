// How the app behaves among other programs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Dowser, expect, test } from './harness.ts';

const visible = (dowser) =>
  dowser.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .filter((window) => window.isVisible())
      .map((window) => (window.webContents.getURL().endsWith('#launcher') ? 'launcher' : 'main')),
  );

test('one instance stays in the tray, and its window comes back where it was', async ({ dowser }) => {
  await dowser.start();
  const bounds = { x: 60, y: 80, width: 820, height: 560 };
  const closeAt = (bounds) =>
    dowser.app.evaluate(async ({ BrowserWindow }, bounds) => {
      const [window] = BrowserWindow.getAllWindows();
      window.setBounds(bounds);
      while (window.getBounds().x !== bounds.x) await new Promise((done) => setTimeout(done, 20));
      window.close();
    }, bounds);
  const placed = () => dowser.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  await closeAt(bounds);
  await expect.poll(() => visible(dowser)).toEqual([]);
  await dowser.startAgain();
  await expect.poll(() => visible(dowser)).toEqual(['main']);

  await dowser.restart();
  expect(await placed()).toEqual(bounds);
});

test('`dowser open` shows the launcher with its query, also when the app began hidden', async ({ dowser }) => {
  await dowser.cli('add', dowser.folder('notes', { 'a.txt': 'platypus eggs' }));
  await dowser.start({ args: ['--hidden'] });
  await expect.poll(() => dowser.enginePid()).toBeTruthy();
  expect(await visible(dowser)).toEqual([]);

  const [launcher] = await Promise.all([dowser.app.waitForEvent('window'), dowser.cli('open', 'platypus', 'eggs')]);
  await expect(launcher.getByRole('combobox')).toHaveValue('platypus eggs');
  await expect(launcher.getByRole('option')).toHaveCount(1);
  expect(await visible(dowser)).toEqual(['launcher']);
  await launcher.evaluate(() => window.dowser.showInMainWindow({ name: 'search', query: 'eggs' }));
  await expect.poll(() => visible(dowser)).toEqual(['main']);
});

test('the shortcut toggles the launcher, and says when it is taken or makes no sense', async ({ dowser }) => {
  await dowser.start();
  const choose = async (app, shortcut) => {
    await app.call('changeSettings', { shortcut });
    return (await app.page.evaluate(() => window.dowser.shortcutState())).state;
  };
  await dowser.app.evaluate(({ globalShortcut }) => {
    const { register } = globalShortcut;
    globalShortcut.register = (keys, pressed) => {
      globalThis.press = pressed;
      return register.call(globalShortcut, keys, pressed);
    };
  });
  expect(await choose(dowser, 'Control+Nonsense')).toBe('invalid');
  expect(await choose(dowser, 'Shift+A')).toBe('invalid');
  expect(await choose(dowser, '')).toBe('off');
  expect(await choose(dowser, 'Control+Alt+J')).toBe('active');
  await Promise.all([dowser.app.waitForEvent('window'), dowser.app.evaluate(() => press())]);
  await expect.poll(async () => (await visible(dowser)).sort()).toEqual(['launcher', 'main']);
  await dowser.app.evaluate(() => press());
  expect(await visible(dowser)).toEqual(['main']);

  test.skip(process.platform === 'darwin', 'macOS lets two programs have one shortcut.');
  const other = new Dowser();
  try {
    await other.start();
    expect(await choose(other, 'Control+Alt+J')).toBe('taken');
  } finally {
    await other.dispose();
  }
});

test('the tray and the taskbar follow the work, and the tray pauses it', async ({ dowser }) => {
  const held = [];
  const site = await dowser.site({ '/': '<a href="slow">slow</a>', '/slow': (_, response) => held.push(response) });
  await dowser.start();
  await dowser.app.evaluate(({ Tray, BrowserWindow }) => {
    Tray.prototype.setContextMenu = (menu) => Object.assign(globalThis, { tray: menu.items });
    BrowserWindow.getAllWindows()[0].setProgressBar = (progress) => Object.assign(globalThis, { progress });
  });
  const tray = () => dowser.app.evaluate(() => globalThis.tray?.map(({ label }) => label).join('|'));
  const progress = () => dowser.app.evaluate(() => globalThis.progress);
  const toggle = () => dowser.app.evaluate(() => void globalThis.tray[1].click());

  await dowser.call('addSource', { target: site.url });
  await expect.poll(tray).toMatch(/^Indexing.*\|Pause Indexing/);
  expect(await progress()).toBeGreaterThanOrEqual(0);
  await toggle();
  await expect.poll(tray).toMatch(/^Paused.*\|Resume Indexing/);
  expect((await dowser.call('status', undefined)).paused).toBe(true);
  await toggle();
  await expect
    .poll(() => {
      for (const response of held.splice(0)) response.end('at last');
      return tray();
    })
    .toMatch(/^Up to date, 2 documents/);
  expect(await progress()).toBe(-1);
});

test('the theme reaches the system, and is kept', async ({ dowser }) => {
  await dowser.start();
  const isDark = () => dowser.page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches);
  await dowser.call('changeSettings', { theme: 'dark' });
  await expect.poll(isDark).toBe(true);
  await dowser.restart();
  expect(await isDark()).toBe(true);
});

test('an export goes where the user chose, or nowhere', async ({ dowser }) => {
  const page = await dowser.start();
  await dowser.add(dowser.folder('notes', { 'a.txt': 'echidna' }));
  const save = () => page.evaluate(() => window.dowser.exportTo({ what: 'documents' }));
  expect(await save()).toBeNull();
  const path = join(dowser.root, 'documents.jsonl');
  await dowser.willPick(path);
  expect(await save()).toBe(path);
  expect(readFileSync(path, 'utf8')).toContain('echidna');
});
