// Crawls that need the app: signing in, rendering, and the system's certificates.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { expect, test } from './harness.ts';

const total = async (dowser, query) => (await dowser.call('search', { query, match: 'all', literal: true })).total;

test('a site is crawled with the session from its sign-in window, which no other site gets', async ({ dowser }) => {
  const cookies = [];
  const other = await dowser.site({
    '*': (request, response) => {
      cookies.push(request.headers.cookie);
      response.end('<title>Other</title>public words');
    },
  });
  const guarded = (html) => (request, response) => {
    if (request.headers.cookie === 'session=granted') response.end(html);
    else response.writeHead(302, { location: '/login' }).end();
  };
  const site = await dowser.site({
    '/': guarded('<title>Wiki</title><a href="/plans">Plans</a> <a href="/bye">Sign out</a>'),
    '/plans': guarded('<title>Plans</title>cassowary roadmap'),
    '/login': '<title>Sign in</title><form method="post" action="/session"><input type="password" name="p"></form>',
    '/session': (_, response) =>
      response.writeHead(303, { 'set-cookie': 'session=granted; HttpOnly', location: '/' }).end(),
  });
  const page = await dowser.start();
  const source = await dowser.add(site.url);
  expect(await total(dowser, 'cassowary')).toBe(0);

  const opened = dowser.app.waitForEvent('window');
  const signedIn = page.evaluate((source) => window.dowser.signIn(source), source);
  const login = await opened;
  await login.locator('input').fill('secret');
  expect(await login.evaluate(() => [typeof window.dowser, typeof require])).toEqual(['undefined', 'undefined']);
  // A window that has not been drawn yet can miss a key.
  await login.locator('input').evaluate((input) => input.form.requestSubmit());
  await login.getByText('Plans').waitFor();
  const window = await dowser.app.browserWindow(login);
  expect(await window.evaluate((window) => window.getTitle())).toContain(`127.0.0.1:${site.port}`);
  await window.evaluate((window) => window.close());
  await signedIn;

  await expect.poll(() => total(dowser, 'cassowary')).toBe(1);
  await dowser.add(other.url);
  expect(site.requests).not.toContain('/bye');
  expect(new Set(cookies)).toEqual(new Set([undefined]));
  expect(await page.evaluate(() => globalThis.dowser.signedIn())).toEqual([source]);

  await page.evaluate((source) => globalThis.dowser.signOut(source), source);
  expect(await page.evaluate(() => globalThis.dowser.signedIn())).toEqual([]);
  await dowser.call('update', { source });
  await dowser.call('settled', { source });
  expect(await total(dowser, 'cassowary')).toBe(1);
});

test("a crawl trusts the system's certificates", async ({ dowser }) => {
  test.skip(process.platform !== 'linux', 'Elsewhere the environment does not name them.');
  const make = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=wiki -addext';
  const pem = execFileSync('openssl', [...make.split(' '), 'subjectAltName=IP:127.0.0.1'], { stdio: 'pipe' });
  const wiki = createServer({ key: pem, cert: pem }, (_request, response) =>
    response.setHeader('content-type', 'text/html').end('<title>Wiki</title>galah'),
  );
  await once(wiki.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `https://127.0.0.1:${wiki.address().port}/`;
  await dowser.start();
  await expect(dowser.add(url)).rejects.toThrow('certificate');
  await dowser.stop();

  const SSL_CERT_DIR = dowser.folder('certificates', { 'company.pem': pem.subarray(pem.indexOf('-----BEGIN CERT')) });
  await dowser.start({ env: { SSL_CERT_DIR } });
  await dowser.add(url);
  expect(await total(dowser, 'galah')).toBe(1);
  wiki.close();
});
