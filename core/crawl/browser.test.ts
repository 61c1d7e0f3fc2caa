// The crawler's side of what the app provides. The app's own side is tested in Electron.
import { execFileSync } from 'node:child_process';
import { createServer } from 'node:https';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { BrowserServices } from './host.ts';
import { checkSeed } from './seeds.ts';
import { crawled, PRIVATE, PUBLIC, pretendNetwork, TestHost } from './testing/host.ts';
import { type Handler, page, redirect, reply, serve } from './testing/server.ts';

const SHELL = '<title>App</title><div id=root></div><script src=app.js></script>';

function browser(services: Partial<BrowserServices>): BrowserServices {
  return {
    hasSession: async () => false,
    cookies: async () => '',
    keepCookies: async () => {},
    proxy: async () => 'DIRECT',
    certificates: async () => [],
    render: () => Promise.reject(new Error('Not expected')),
    ...services,
  };
}

test('a session is used for its own site only, renewed, and never signed out', async () => {
  const other = await serve({ '/elsewhere': page('elsewhere') });
  const members =
    (body: string): Handler =>
    (request, response) =>
      (request.headers.cookie ? reply(200, { 'set-cookie': 'id=2' }, body) : redirect('/login', 302))(
        request,
        response,
      );
  const site = await serve({
    '/': members(
      `${page('home', 'plans', 'logout', 'bye', 'x?action=delete', `${other.origin}/elsewhere`)}<a href=q>Sign out</a>`,
    ),
    '/plans': members(page('plans')),
    '/bye': redirect('/account/sign-out'),
  });
  const host = await crawled(`${site.origin}/`, { scope: 'any' });
  expect(host.outcome).toEqual({ state: 'failed', message: expect.stringMatching(/sign in/) });

  const keepCookies = vi.fn(async () => {});
  host.browser = browser({ hasSession: async () => true, cookies: async () => 'id=1', keepCookies });
  expect(await host.crawl({ mode: 'retry' })).toEqual({ state: 'idle' });
  expect(host.paths()).toEqual(['/', '/elsewhere', '/plans']);
  expect(site.fetched().sort()).toEqual(['/', '/', '/bye', '/plans']);
  expect(other.requests.filter(({ headers }) => headers.cookie)).toEqual([]);
  expect(keepCookies).toHaveBeenCalledWith(1, `${site.origin}/plans`, ['id=2']);

  host.browser = undefined;
  site.requests.length = 0;
  expect((await host.crawl()).message).toMatch(/sign in, which only the app can do/);
  expect(site.requests).toEqual([]);
  expect(host.paths()).toHaveLength(3);
});

test('a 404 drops a page of a signed-in site only while the session works', async () => {
  let valid = 'id=1';
  const hidden =
    (body: string): Handler =>
    (request, response) =>
      reply(request.headers.cookie === valid ? 200 : 404, {}, body)(request, response);
  const site = await serve({ '/': page('home', 'a', 'b'), '/a': hidden(page('apple')), '/b': hidden(page('banana')) });
  const host = new TestHost(`${site.origin}/`);
  host.browser = browser({ hasSession: async () => true, cookies: async () => 'id=1' });
  await host.crawl();

  valid = 'id=2';
  await host.crawl();
  expect(host.paths()).toEqual(['/', '/a', '/b']);
  expect(host.problems()['/a']).toMatch(/sign in/);

  valid = 'id=1';
  site.routes['/a'] = reply(404);
  await host.crawl();
  expect(host.paths()).toEqual(['/', '/b']);
  expect(host.problems()).toEqual({ '/a': 'The server answered 404 (Not Found).' });
});

test('an empty shell is recognised, rendered on request, and kept outside the app', async () => {
  const site = await serve({ '*': reply(200, { etag: '"same"' }, SHELL) });
  const host = await crawled(`${site.origin}/`);
  expect(host.outcome.message).toMatch(/JavaScript/);

  host.source.options = { render: true };
  let edition = 'first';
  host.browser = browser({ render: async ({ url }) => ({ url, html: page(`${edition} ${url}`, 'drawn') }) });
  expect(await host.crawl()).toEqual({ state: 'idle' });
  edition = 'second';
  await host.crawl();
  expect(host.text('/drawn')).toContain('second');

  host.browser = undefined;
  expect((await host.crawl()).message).toMatch(/JavaScript run, which only the app can do/);
  expect(host.paths()).toEqual(['/', '/drawn']);
});

test.each(['the app', 'the environment'])('the proxy that %s names is used, behind the guard', async (giver) => {
  const proxy = await serve({ 'http://public.example/': page('through the proxy', 'http://wiki.example/') });
  const host = new TestHost('http://public.example/', { scope: 'any', delayMs: 0 });
  if (giver === 'the app') host.browser = browser({ proxy: async () => `PROXY ${PUBLIC}:${proxy.port}; DIRECT` });
  else vi.stubEnv('http_proxy', proxy.origin);
  onTestFinished(() => void vi.unstubAllEnvs());
  await host.crawl({ network: pretendNetwork({ 'wiki.example': PRIVATE }) });
  expect(host.text('/')).toContain('through the proxy');
  expect(proxy.requests.filter(({ path }) => path.includes('wiki'))).toEqual([]);
});

test('a certificate counts if the system trusts it, and an untrusted one does not lead to http', async () => {
  const make = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=test -addext';
  const pem = execFileSync('openssl', [...make.split(' '), `subjectAltName=IP:${PUBLIC}`], {
    stdio: 'pipe',
  }).toString();
  const server = createServer({ key: pem, cert: pem }, (_request, response) => response.end(page('secure')));
  await new Promise<void>((resolve) => server.listen(0, PUBLIC, resolve));
  onTestFinished(() => void server.close());
  const address = `${PUBLIC}:${(server.address() as { port: number }).port}`;

  await expect(checkSeed(address)).rejects.toThrow(/certificate/);
  const trusting = browser({ certificates: async () => [pem.slice(pem.indexOf('-----BEGIN CERTIFICATE'))] });
  expect(await checkSeed(address, { browser: trusting })).toEqual({ location: `https://${address}/`, intranet: true });
});
