import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { page, redirect, reply, serve } from '../../crawl/testing/server.ts';
import { openEngine } from '../engine.ts';

const PATIENTLY = { timeout: 30_000 };

function dataFolder() {
  const data = mkdtempSync(join(tmpdir(), 'dowser-sites-'));
  onTestFinished(() => rmSync(data, { recursive: true, force: true }));
  return data;
}

async function open(data = dataFolder(), options = {}) {
  const engine = await openEngine({ data, role: 'command', ...options });
  onTestFinished(() => engine.close());
  const { api } = engine;
  return {
    api,
    async add(target: string, rest = {}) {
      const { id } = await api.addSource({ target, ...rest });
      await api.settled({ source: id });
      return id;
    },
    async find(query: string) {
      const { hits } = await api.search({ query, match: 'all', limit: 100, literal: true });
      return hits.map(({ location }) => new URL(location).pathname);
    },
    source: async () => (await api.status()).sources[0],
    itemIds: async () => Array.from((await engine.reader()).items(), (item) => item.id),
  };
}

/** A site whose pages past the first few do not answer until `release` is called. */
async function stallingSite() {
  const paths = Array.from({ length: 30 }, (_, n) => `/p${n}`);
  const pages = Object.fromEntries(paths.map((path) => [path, page(`spring ${path}`)]));
  const site = await serve({ '/': page('spring', ...paths), ...pages });
  for (const path of paths.slice(10)) site.routes[path] = () => {};
  const release = () => {
    Object.assign(site.routes, pages);
    site.requests.length = 0;
  };
  return { ...site, release, stalled: paths.slice(10) };
}

test('a site is crawled, searched by text and anchor, ranked by links, updated and removed', async () => {
  const menu = '<nav><a href="/">Home</a> <a href="/prices">Tariffs</a></nav>';
  const site = await serve({
    '/': menu + page('welcome', 'lonely', 'popular', 'gone', 'broken'),
    '/prices': `${menu}${page('costs', 'popular')}<a href="/">hazel twig</a>`,
    '/lonely': `${menu}<title>One</title>divining rod`,
    '/popular': `${menu}<title>Two</title>divining rod`,
    '/gone': page('doomed', 'popular'),
  });
  const { api, add, find, source, itemIds } = await open();
  const id = await add(site.origin.replace('http://', ''));
  expect(await find('divining')).toEqual(['/popular', '/lonely']);
  expect((await find('hazel')).sort()).toEqual(['/', '/prices']);
  expect(await find('tariffs')).toEqual(['/prices']);
  expect((await api.links({ location: `${site.origin}/popular` })).incoming).toHaveLength(3);
  expect((await api.linkMap({ source: id })).pages).toHaveLength(5);
  expect(await source()).toMatchObject({
    state: 'idle',
    documents: 5,
    problems: [{ location: `${site.origin}/broken`, reason: 'The server answered 404 (Not Found).' }],
  });

  const before = await itemIds();
  await api.update({});
  await api.settled({});
  expect(await itemIds()).toEqual(before);

  Object.assign(site.routes, { '/gone': reply(410), '/lonely': reply(403), '/broken': page('mended') });
  await api.update({ retry: true });
  await api.settled({});
  expect([await find('doomed'), await find('mended'), (await find('divining')).length]).toEqual([[], ['/broken'], 2]);
  expect(await api.why({ location: `${site.origin}/gone` })).toEqual({
    indexed: false,
    reason: expect.stringMatching(/410/),
  });

  await api.removeSource({ source: id });
  expect(await find('divining')).toEqual([]);
  expect(await api.check()).toEqual([]);
});

test('an unreachable URL gets a clear error and changes nothing', async () => {
  const site = await serve({});
  await site.close();
  const { api, add } = await open();
  await expect(add(site.origin)).rejects.toThrow(/Cannot reach .* refused the connection/);
  expect(await api.status()).toMatchObject({ documents: 0, sources: [] });
});

test('a list of bookmarks is indexed as single pages', async () => {
  const site = await serve({ '/a': page('spring a', 'linked'), '/linked': page('spring linked') });
  const data = dataFolder();
  writeFileSync(join(data, 'list.txt'), `${site.origin}/a\n`);
  const { api, add, find } = await open(data);
  const source = await add(join(data, 'list.txt'), { as: 'links' });
  expect(await find('spring')).toEqual(['/a']);

  await api.editSource({ source, options: {} });
  await api.settled({ source });
  expect(await find('spring')).toEqual(['/a']);
  expect(await api.check()).toEqual([]);
});

test('a site that is added again without its final slash is the same source', async () => {
  const site = await serve({ '/docs': redirect('/docs/'), '/docs/': page('spring') });
  const { add } = await open();
  expect(await add(`${site.origin}/docs/`)).toBe(await add(`${site.origin}/docs`));
});

test('pages are searchable in mid-crawl, and a crawl can be paused, resumed and cancelled', async () => {
  const site = await stallingSite();
  const { api, find, source } = await open();
  const { id } = await api.addSource({ target: site.origin });
  await vi.waitFor(async () => expect(await find('spring')).toHaveLength(11), PATIENTLY);
  const progress = { done: 11, queued: 20, failed: 0 };
  await vi.waitFor(async () => expect(await source()).toMatchObject({ state: 'crawling', progress }), PATIENTLY);

  await api.setPaused({ source: id, paused: true });
  expect(await source()).toMatchObject({ state: 'paused', progress });
  site.requests.length = 0;
  await api.setPaused({ source: id, paused: false });
  await vi.waitFor(() => expect(site.fetched()).toContain('/p10'), PATIENTLY);
  expect(site.fetched()).not.toContain('/p9');

  await api.cancelCrawl({ source: id });
  expect(await source()).toMatchObject({ state: 'idle', documents: 11 });
  expect((await source()).progress).toBeUndefined();
});

test('a killed crawl carries on without fetching again what it had committed', async () => {
  const site = await stallingSite();
  const data = dataFolder();
  const dowser = createRequire(import.meta.url).resolve('#dist/dowser.js');
  const child = spawn(process.execPath, [dowser, 'add', '--data', data, site.origin], { stdio: 'ignore' });
  onTestFinished(() => void child.kill('SIGKILL'));
  const { add, find } = await open(data);
  await vi.waitFor(async () => expect(await find('spring')).toHaveLength(11), PATIENTLY);
  child.kill('SIGKILL');
  await once(child, 'exit');

  site.release();
  await add(site.origin);
  expect(await find('spring')).toHaveLength(31);
  // Adding the site again checks its address first.
  expect(site.fetched().sort()).toEqual(['/', ...site.stalled]);
});

test('a resident engine recrawls on its schedule', async () => {
  const site = await serve({ '/': page('before') });
  const { add, find } = await open(dataFolder(), { role: 'resident', tuning: { minuteMs: 50 } });
  await add(site.origin, { options: { everyMinutes: 1 } });
  site.routes['/'] = page('after');
  await vi.waitFor(async () => expect(await find('after')).toEqual(['/']), PATIENTLY);
});
