// One test for each guard around the window. The page's own script plays a page that has been taken over.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/setup/run.js';
import { expect, test } from './harness.ts';
import { proxyEnv } from './testing/sandbox.ts';

const refusal = (page, action, ...args) =>
  page.evaluate(
    ([action, args]) =>
      window.dowser[action](...args).then(
        () => 'allowed',
        (error) => error.message,
      ),
    [action, args],
  );

test('the page is sandboxed, isolated and denied every permission', async ({ dowser }) => {
  const page = await dowser.start();
  const preferences = await dowser.app.evaluate(({ webContents }) =>
    webContents.getAllWebContents()[0].getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  expect(await page.evaluate(async () => (await navigator.permissions.query({ name: 'clipboard-read' })).state)).toBe(
    'denied',
  );
});

test("the policy runs no script but the app's own, and its protocol serves no other file", async ({ dowser }) => {
  const page = await dowser.start();
  const violations = await page.evaluate(async () => {
    const seen = [];
    document.addEventListener('securitypolicyviolation', (event) => seen.push(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    document.body.insertAdjacentHTML('beforeend', '<img src="missing.png" onerror="window.ran = true">');
    await fetch('index.html').catch(() => {});
    while (seen.length < 3 && !window.ran) await new Promise((done) => setTimeout(done, 20));
    return seen.sort();
  });
  expect(violations).toEqual(['connect-src', 'script-src-attr', 'script-src-elem']);

  const urls = ['app/index.html', 'other/index.html', 'app/../main.js', 'app/..%2fmain.js', 'app/..%5cmain.js'];
  const statuses = await dowser.app.evaluate(
    ({ net }, urls) => Promise.all(urls.map(async (url) => (await net.fetch(`dowser://${url}`)).status)),
    urls,
  );
  expect(statuses).toEqual([200, 404, 404, 404, 404]);
});

test('the window goes nowhere, opens no other, and could make no request even without its policy', async ({
  dowser,
}) => {
  const site = await dowser.site({ '*': 'outside' });
  const page = await dowser.start();
  expect(await page.evaluate((url) => window.open(url), site.url)).toBeNull();
  const stopped = dowser.app.evaluate(
    ({ webContents }) =>
      new Promise((done) =>
        webContents.getAllWebContents()[0].once('will-frame-navigate', (event) => done(event.defaultPrevented)),
      ),
  );
  await dowser.app.evaluate(() => {});
  await page.evaluate((url) => void setTimeout(() => location.assign(url)), site.url);
  expect(await stopped).toBe(true);

  const file = join(dowser.folder('files', { 'a.txt': 'text' }), 'a.txt');
  for (const url of [site.url, `file://${file}`]) {
    const loaded = dowser.app.evaluate(
      ({ BrowserWindow }, url) => new BrowserWindow({ show: false }).loadURL(url),
      url,
    );
    await expect(loaded).rejects.toThrow('ERR_BLOCKED_BY_CLIENT');
  }
  expect(site.requests).toEqual([]);
});

test("only the app's own windows, on the app's own page, are answered", async ({ dowser }) => {
  const page = await dowser.start();
  const ask = 'dowser.call("status").then(() => "allowed", (error) => error.message)';
  const answers = await dowser.app.evaluate(
    async ({ BrowserWindow }, { preload, ask, url }) => {
      const [own] = BrowserWindow.getAllWindows();
      const stranger = new BrowserWindow({ show: false, webPreferences: { preload } });
      await stranger.loadURL(url);
      const answers = [await own.webContents.executeJavaScript(ask), await stranger.webContents.executeJavaScript(ask)];
      await own.loadURL('data:text/html,elsewhere');
      return [...answers, await own.webContents.executeJavaScript(ask)];
    },
    { preload: join(root, 'dist', 'preload.cjs'), ask, url: page.url() },
  );
  expect(answers).toEqual(['allowed', 'This page is not part of Dowser.', 'This page is not part of Dowser.']);
});

test('arguments are checked, and only what is indexed or a web link is opened', async ({ dowser }) => {
  const outside = join(dowser.folder('private', { 'diary.txt': 'dear diary' }), 'diary.txt');
  const notes = dowser.folder('notes', { 'a.txt': 'note' });
  const page = await dowser.start();
  await dowser.add(notes);

  expect(await refusal(page, 'call', 'constructor')).toMatch('no method');
  expect(await refusal(page, 'call', 'search', { query: 7 })).toMatch('expected string');
  expect(await refusal(page, 'copy', { text: 1 })).toMatch('expected string');
  expect(await refusal(page, 'signOut', '../sources.json')).toMatch('expected number');
  expect(await refusal(page, 'showInMainWindow', { name: 'quit' })).toMatch('Invalid');
  for (const action of ['open', 'reveal', 'startDrag']) {
    for (const location of [outside, `${notes}/../private/diary.txt`, 'http://localhost/']) {
      expect(await refusal(page, action, location)).toMatch('not in the index');
    }
  }
  for (const url of [`file://${outside}`, 'javascript:alert(1)', 'smb://localhost/share', 'mailto:a@localhost']) {
    expect(await refusal(page, 'openLink', url)).toMatch('only http and https');
  }
  expect(await dowser.outside()).toEqual([]);
});

test('markup in a name, title or text stays text, and a preview makes no request', async ({ dowser }) => {
  const tracker = await dowser.site({ '*': '' });
  const markup = `<img class=planted src=${tracker.url}pixel onerror=window.ran=1>`;
  const escaped = markup.replace('<', '&lt;');
  const folder = dowser.folder('hostile', {
    [process.platform === 'win32' ? 'quokka.txt' : 'quokka <b class=planted>.txt']: `quokka ${markup}`,
    'page.html': `<title>quokka ${escaped}</title><h1>${escaped}</h1>${markup}<p>quokka page</p>`,
    'notes.md': `# quokka\n![](${tracker.url}picture)\n${markup}`,
    'quokka.svg': `<svg xmlns="http://www.w3.org/2000/svg"><image href="${tracker.url}inner"/></svg>`,
  });
  const page = await dowser.start();
  await dowser.add(folder);
  await dowser.menu('Find');
  await page.getByRole('combobox').fill('quokka');
  const rows = page.getByRole('option');
  await expect(rows).toHaveCount(4);
  for (let row = 0; row < 4; row++) {
    await expect(rows.nth(row)).toHaveAttribute('aria-selected', 'true');
    await dowser.call('status', undefined);
    await expect(page.locator('.planted')).toHaveCount(0);
    await page.keyboard.press('ArrowDown');
  }
  await expect(rows.filter({ hasText: '<img class=planted' }).first()).toBeVisible();
  expect([await page.evaluate(() => window.ran), tracker.requests]).toEqual([undefined, []]);
});

test('the app asks the network for nothing, keeps its data private and logs no query', async ({ dowser }) => {
  const proxy = await dowser.site({});
  proxy.server.on('connect', (request, socket) => {
    proxy.requests.push(request.url);
    socket.destroy();
  });
  const log = join(dowser.root, 'net-log.json');
  const page = await dowser.start({ args: [`--log-net-log=${log}`], env: proxyEnv(proxy) });
  await dowser.add(dowser.folder('notes', { 'a.txt': 'wombat' }));
  await dowser.menu('Find');
  await page.getByRole('combobox').fill('wombat');
  await expect(page.getByRole('option')).toHaveCount(1);
  await dowser.stop();

  expect(proxy.requests).toEqual([]);
  expect(readFileSync(log, 'utf8').match(/"url":"(?:http|ws)[^"]*"/g)).toBeNull();
  expect(readFileSync(join(dowser.data, 'logs', 'app.log'), 'utf8')).not.toContain('wombat');
  if (process.platform !== 'win32') expect(statSync(dowser.data).mode & 0o777).toBe(0o700);
});
