import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { SKIPPED } from './rules/reasons.ts';
import { crawled, PUBLIC, pretendNetwork } from './testing/host.ts';
import { type Handler, page, redirect, reply, serve, typed } from './testing/server.ts';

const text = (body: string) => typed('text/plain', body);
const pair = () => ({ '/': page('home', 'open', 'secret'), '/open': page('open'), '/secret': page('secret') });
const urlset = (...entries: string[]) => `<urlset>${entries.map((entry) => `<url>${entry}</url>`).join('')}</urlset>`;
/** A lower bound, which a slow machine cannot break. */
const span = (requests: { at: number }[]) => (requests.at(-1)?.at ?? 0) - requests[0].at;

test('robots.txt is read first and once, through five redirects, by an agent that names itself', async () => {
  const site = await serve({
    ...pair(),
    '/robots.txt': redirect('/r1'),
    ...Object.fromEntries([1, 2, 3, 4].map((n) => [`/r${n}`, redirect(`/r${n + 1}`)])),
    '/r5': text(`${'# padding\n'.repeat(51_200)}User-agent: *\nDisallow: /\nUser-agent: dowser\nDisallow: /secret`),
  });
  const host = await crawled(`${site.origin}/`);
  expect(host.paths()).toEqual(['/', '/open']);
  expect(site.fetched()).not.toContain('/secret');
  expect(site.requests.map(({ path }) => path).lastIndexOf('/robots.txt')).toBe(0);
  expect(host.skipped()).toEqual({ [SKIPPED.robots]: 1 });
  for (const { headers } of site.requests) expect(headers['user-agent']).toMatch(/^Dowser\/\d/);
});

test.each([401, 403, 404])('a robots.txt that answers %i allows everything', async (status) => {
  const site = await serve({ ...pair(), '/robots.txt': reply(status, {}, 'User-agent: *\nDisallow: /') });
  expect((await crawled(`${site.origin}/`)).paths()).toHaveLength(3);
});

test.each<[string, Handler]>([
  ['500', reply(500)],
  ['429', reply(429)],
  ['a closed connection', (request) => request.socket.destroy()],
  ['silence', () => {}],
])('a robots.txt that answers with %s allows nothing, and the pages stay', async (_name, robots) => {
  const site = await serve(pair());
  const host = await crawled(`${site.origin}/`);
  site.routes['/robots.txt'] = robots;
  site.requests.length = 0;
  expect(await host.crawl({ silenceMs: 100 })).toMatchObject({ state: 'offline' });
  expect(site.fetched()).toEqual([]);
  expect(host.paths()).toHaveLength(3);
});

test('a site that forbids crawling says so, and loses its pages', async () => {
  const site = await serve(pair());
  const host = await crawled(`${site.origin}/`);
  site.routes['/robots.txt'] = text('User-agent: *\nDisallow: /');
  expect(await host.crawl()).toEqual({ state: 'failed', message: 'This site forbids crawling in its robots.txt.' });
  expect(host.paths()).toEqual([]);
});

test('Crawl-delay spaces the requests', async () => {
  const site = await serve({ ...pair(), '/robots.txt': text('User-agent: *\nCrawl-delay: 0.1') });
  const start = { at: performance.now() };
  await crawled(`${site.origin}/`, { delayMs: 0 });
  expect(site.requests).toHaveLength(5);
  expect(span([start, ...site.requests])).toBeGreaterThan(4 * 100);
});

test('a public host gets at most four requests a second', async () => {
  const site = await serve(pair());
  const start = { at: performance.now() };
  await crawled(`http://example.org:${site.port}/`, {}, { network: pretendNetwork({ 'example.org': PUBLIC }) });
  expect(span([start, ...site.requests])).toBeGreaterThan(4 * 250);
});

test('on loopback every connection is used at once, and no more', async () => {
  const waiting: (() => void)[] = [];
  const site = await serve({
    '/': page('home', ...'abcdefghijkl'),
    // Answers only when six wait together, so a crawl that left a connection idle would never end.
    '*': (request, response) => {
      if (waiting.push(() => response.end(page(`${request.url}`))) < 6) return;
      setTimeout(() => {
        batches.push(waiting.length);
        for (const answer of waiting.splice(0)) answer();
      }, 20);
    },
  });
  const batches: number[] = [];
  expect((await crawled(`${site.origin}/`, { connections: 6 })).paths()).toHaveLength(13);
  expect(batches).toEqual([6, 6]);
});

test.each([429, 503])(
  'after %i the whole host waits for Retry-After, and the page is fetched again',
  async (status) => {
    const site = await serve(pair());
    site.routes['/open'] = (request, response) => {
      site.routes['/open'] = page('open');
      reply(status, { 'retry-after': '1' })(request, response);
    };
    const host = await crawled(`${site.origin}/`, { connections: 1, depth: 1 });
    expect(host.paths()).toHaveLength(3);
    expect(site.fetched()).toEqual(['/', '/open', '/secret', '/open']);
    expect(span(site.requests.slice(2, 4))).toBeGreaterThan(990);
  },
);

test('without Retry-After the pauses grow, and a page that stays busy is a problem', async () => {
  const site = await serve({ '/': page('home', 'busy'), '/busy': reply(503) });
  const host = await crawled(`${site.origin}/`, { depth: 1 }, { backoffMs: 50 });
  expect(host.problems()).toEqual({ '/busy': 'The server answered 503 (Service Unavailable).' });
  expect(span(site.requests.filter(({ path }) => path === '/busy'))).toBeGreaterThan(50 + 100 - 5);
});

test('a host that asks for a day is left alone', async () => {
  const tomorrow = new Date(Date.now() + 86_400_000).toUTCString();
  const site = await serve({ ...pair(), '/open': reply(429, { 'retry-after': tomorrow }) });
  const host = await crawled(`${site.origin}/`, { connections: 1, depth: 1 });
  expect(site.fetched()).toEqual(['/', '/open']);
  expect(host.problems()['/secret']).toMatch(/asks crawlers to wait 144\d minutes/);
  site.requests.length = 0;
  expect(await host.crawl()).toMatchObject({ state: 'offline' });
  expect(site.requests).toEqual([]);
});

test('noindex and nofollow hold, from tags, headers and links', async () => {
  const header = (value: string, body: string) => reply(200, { 'x-robots-tag': value }, body);
  const site = await serve({
    '/': `${page('home', 'meta-noindex', 'meta-nofollow', 'header-none', 'header-other')}<a rel=nofollow href=no1>x</a>`,
    '/meta-noindex': `<meta name=robots content=NOINDEX>${page('hidden', 'yes1')}`,
    '/meta-nofollow': `<meta name=robots content=nofollow>${page('shown', 'no2')}`,
    '/header-none': header('dowser: none', page('none', 'no3')),
    '/header-other': header('max-snippet: 5, otherbot: noindex, nofollow', page('other', 'yes2')),
    '*': (request, response) => response.end(page(`${request.url}`)),
  });
  const host = await crawled(`${site.origin}/`);
  expect(host.paths()).toEqual(['/', '/header-other', '/meta-nofollow', '/yes1', '/yes2']);
  expect(site.fetched().filter((path) => path.startsWith('/no'))).toEqual([]);
});

test('sitemaps, their indexes and feeds bring pages that nothing links to', async () => {
  const site = await serve({ '*': (request, response) => response.end(page(`${request.url}`)) });
  const at = (path: string) => site.origin + path;
  Object.assign(site.routes, {
    '/robots.txt': text(`Sitemap: ${at('/index.xml')}\nUser-agent: *\nDisallow: /in/forbidden`),
    '/index.xml': typed(
      'text/xml',
      `<sitemapindex>${['/one.xml.gz', '/two.txt', '/index.xml'].map((path) => `<sitemap><loc>${at(path)}</loc></sitemap>`).join('')}</sitemapindex>`,
    ),
    '/one.xml.gz': typed(
      'application/gzip',
      gzipSync(urlset(...['/in/a?x=1&amp;y=2', '/outside', '/in/forbidden'].map((path) => `<loc> ${at(path)} </loc>`))),
    ),
    '/two.txt': text(`${at('/in/b')}\r\njunk\r\n`),
    '/in/': `<link rel=alternate type=application/rss+xml href=/rss><link rel=alternate type=application/atom+xml href=/atom>home`,
    '/rss': typed(
      'text/xml',
      `<rss><channel><link>${at('/in/no')}</link><item><link><![CDATA[${at('/in/c')}]]></link></item></channel></rss>`,
    ),
    '/atom': typed('text/xml', '<feed><entry><link rel="edit" href="/in/no"/><link href="/in/d"/></entry></feed>'),
  });
  expect((await crawled(at('/in/'))).paths()).toEqual(['/in/', '/in/a?x=1&y=2', '/in/b', '/in/c', '/in/d']);
});

test('a feed can be the seed', async () => {
  const feed = typed('application/atom+xml', '<feed><entry><link href="/post"/></entry></feed>');
  const site = await serve({ '/feed': feed, '/post': page('post') });
  expect((await crawled(`${site.origin}/feed`)).paths()).toContain('/post');
});

test('a page is fetched again only when its lastmod moves', async () => {
  const site = await serve({ '/': page('home'), '/a': page('a'), '/b': page('b') });
  const entry = (path: string, date: string) => `<loc>${site.origin}${path}</loc><lastmod>${date}</lastmod>`;
  site.routes['/sitemap.xml'] = typed('text/xml', urlset(entry('/a', '2020-01-01'), entry('/b', '2020-01-01')));
  const host = await crawled(`${site.origin}/`);
  site.routes['/sitemap.xml'] = typed('text/xml', urlset(entry('/a', '2020-01-01'), entry('/b', '2020-02-01')));
  site.routes['/b'] = page('changed');
  site.requests.length = 0;
  await host.crawl();
  // The last request checks that the new title is not a portal's.
  expect(site.fetched()).toEqual(['/', '/b', '/']);
  expect(host.text('/b')).toContain('changed');
  expect(host.paths()).toHaveLength(3);
});
