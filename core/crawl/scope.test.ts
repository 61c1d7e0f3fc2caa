import { expect, test } from 'vitest';
import { SKIPPED } from './rules/reasons.ts';
import { crawled, PUBLIC, pretendNetwork } from './testing/host.ts';
import { page, redirect, serve } from './testing/server.ts';

const tree = () => ({
  '/': page('home', '/docs/', '/blog/'),
  '/docs/': page('docs', 'a.html', 'deep/b.html', '/', '/docs-old/'),
  '/docs/a.html': page('a', './', '../blog/'),
  '/docs/deep/b.html': page('b', 'c.html'),
  '/docs/deep/c.html': page('c'),
  '/docs-old/': page('old'),
  '/blog/': page('blog'),
});
const DOCS = ['/docs/', '/docs/a.html', '/docs/deep/b.html', '/docs/deep/c.html'];

test.each(['/docs/', '/docs/a.html'])('%s stays in its folder and fetches each page once', async (seed) => {
  const site = await serve(tree());
  const host = await crawled(site.origin + seed);
  expect(host.outcome).toEqual({ state: 'idle' });
  expect(host.paths()).toEqual(DOCS);
  expect(site.fetched().sort()).toEqual(DOCS);
  expect(host.skipped()).toEqual({ [SKIPPED.scope]: 3 });
  expect(host.reports.at(-1)).toMatchObject({ done: 4, queued: 0, skipped: 3, failed: 0 });
});

test("the folder is judged after the seed's redirects, even to another host", async () => {
  const site = await serve({ ...tree(), '/docs': redirect('/docs/') });
  const front = await serve({ '/go': redirect(`${site.origin}/docs`, 302) });
  expect((await crawled(`${front.origin}/go`)).paths()).toEqual(DOCS);
});

test('a seed with no final slash is a folder if it has pages below it, and else a page', async () => {
  const site = await serve({
    ...tree(),
    '/docs': page('docs without a slash', '/docs/deep/c.html', '/blog/'),
    '/wiki/Cat': page('cat', 'Dog'),
    '/wiki/Dog': page('dog'),
  });
  expect((await crawled(`${site.origin}/docs`)).paths()).toEqual(['/docs', '/docs/deep/c.html']);
  expect((await crawled(`${site.origin}/wiki/Cat`)).paths()).toEqual(['/wiki/Cat', '/wiki/Dog']);
});

test.each([
  ['host', ['www.example.org']],
  ['domain', ['docs.example.org', 'www.example.org']],
  ['any', ['docs.example.org', 'other.example', 'www.example.org']],
] as const)('scope %s', async (scope, expected) => {
  const names = ['www.example.org', 'docs.example.org', 'other.example'];
  const site = await serve({
    '*': (request, response) =>
      response.end(page(`${request.headers.host}${request.url}`, ...names.map((name) => `//${name}:${site.port}/`))),
  });
  const network = pretendNetwork(Object.fromEntries(names.map((name) => [name, PUBLIC])));
  await crawled(`http://www.example.org:${site.port}/start/`, { scope, delayMs: 0 }, { network });
  expect([...new Set(site.requests.map(({ headers }) => headers.host?.split(':')[0]))].sort()).toEqual(expected);
  expect(site.fetched()).toContain('/');
});

test('several seeds each bring their folder', async () => {
  const site = await serve(tree());
  const host = await crawled(`${site.origin}/docs/deep/b.html`, { seeds: [`${site.origin}/blog/`] });
  expect(host.paths()).toEqual(['/blog/', '/docs/deep/b.html', '/docs/deep/c.html']);
});

test.each([
  [{ exclude: ['deep'] }, ['/docs/', '/docs/a.html']],
  [{ exclude: ['**/deep/**'] }, ['/docs/', '/docs/a.html']],
  [{ exclude: ['/docs/deep/'] }, ['/docs/', '/docs/a.html']],
  [{ exclude: ['/deep', 'eep'] }, DOCS],
  [{ exclude: ['*.html'] }, ['/docs/']],
  [{ exclude: ['*c.h*', 'a.html'] }, ['/docs/', '/docs/deep/b.html']],
  [{ include: ['deep/*'] }, ['/docs/', '/docs/deep/b.html', '/docs/deep/c.html']],
  [{ depth: 0 }, ['/docs/']],
  [{ depth: 1 }, ['/docs/', '/docs/a.html', '/docs/deep/b.html']],
])('%j', async (options, expected) => {
  const site = await serve(tree());
  expect((await crawled(`${site.origin}/docs/`, options)).paths()).toEqual(expected);
  expect(site.fetched().sort()).toEqual(expected);
});

test('the page limit counts indexed pages, and says that it was reached', async () => {
  const paths = Array.from({ length: 30 }, (_, n) => `/${n}`);
  const site = await serve({
    '/': page('home', '/missing', ...paths),
    ...Object.fromEntries(paths.map((path) => [path, page(`page ${path}`)])),
  });
  const host = await crawled(`${site.origin}/`, { maxPages: 5 });
  expect(host.paths()).toEqual(['/', '/0', '/1', '/2', '/3']);
  expect(site.fetched()).toHaveLength(6);
  expect(host.outcome.message).toMatch(/limit of 5 pages/);

  host.source.options = {};
  expect(await host.crawl()).toEqual({ state: 'idle' });
  expect(host.paths()).toHaveLength(31);
});

test.each([
  ['breadth', ['/', '/a', '/b', '/a1', '/a2', '/b1']],
  ['depth', ['/', '/a', '/a1', '/a2', '/b', '/b1']],
] as const)('%s first', async (order, expected) => {
  const site = await serve({
    '/': page('home', 'a', 'b'),
    '/a': page('a', 'a1', 'a2'),
    '/b': page('b', 'b1'),
    '*': (request, response) => response.end(page(`leaf ${request.url}`)),
  });
  await crawled(`${site.origin}/`, { order, connections: 1 });
  expect(site.fetched()).toEqual(expected);
});

test('a depth limit counts the shortest way, whichever was found first', async () => {
  const site = await serve({
    '/': page('home', 'long', 'short'),
    '/long': page('long', 'longer'),
    '/longer': page('longer', 'goal'),
    '/short': page('short', 'goal'),
    '/goal': page('goal', 'beyond'),
    '/beyond': page('beyond', 'too-far'),
  });
  const host = await crawled(`${site.origin}/`, { order: 'depth', connections: 1, depth: 3 });
  expect(host.paths()).toEqual(['/', '/beyond', '/goal', '/long', '/longer', '/short']);
});

test('hosts take turns, so a huge site leaves room for a small one', async () => {
  const many = Array.from({ length: 2000 }, (_, n) => `/page-${n}`);
  const huge = await serve({
    '/': page('huge', ...many),
    '*': (request, response) => response.end(page(`${request.url}`)),
  });
  const small = await serve({ '/': page('small', 'one', 'two'), '/one': page('one'), '/two': page('two') });
  const host = await crawled(`${huge.origin}/`, { seeds: [`${small.origin}/`], maxPages: 100 });
  expect(host.items.size).toBe(100);
  expect(host.paths()).toEqual(expect.arrayContaining(['/one', '/two']));
});

test('narrower options take pages out, and wider ones bring them back', async () => {
  const site = await serve(tree());
  const host = await crawled(`${site.origin}/docs/`);
  for (const [options, expected] of [
    [{ exclude: ['deep'] }, DOCS.slice(0, 2)],
    [{ depth: 1 }, DOCS.slice(0, 3)],
    [{ maxPages: 1 }, DOCS.slice(0, 1)],
    [{ scope: 'host' }, Object.keys(tree()).sort()],
    [{}, DOCS],
  ] as const) {
    host.source.options = options;
    await host.crawl();
    expect(host.paths()).toEqual(expected);
  }
});
