import { expect, test } from 'vitest';
import { cancelRows, forgetRows } from './records.ts';
import { siteSummary } from './reports.ts';
import { crawled, PUBLIC, pretendNetwork, TestHost } from './testing/host.ts';
import { type Handler, page, redirect, reply, serve, typed } from './testing/server.ts';
import { whyPage } from './why.ts';

const SIGN_IN_FORM = '<title>Sign in</title><form><input name=user><input type=password></form>';
const small = () => ({ '/': page('home', 'a', 'b'), '/a': page('apple'), '/b': page('banana') });

function web(count: number) {
  const links = (n: number) => [2 * n + 1, 2 * n + 2, (7 * n) % count].filter((to) => to < count);
  const html = (n: number) =>
    page(`page ${n}`) +
    links(n)
      .map((to) => `<a href=/p${to}>${'n'.repeat(to + 1)}</a>`)
      .join('');
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`/p${n}`, html(n)]));
}

test('a recrawl asks with ETag and Last-Modified, and indexes nothing that is unchanged', async () => {
  const date = 'Wed, 01 May 2024 10:00:00 GMT';
  const conditional =
    (ask: string, give: string, value: string, body: string): Handler =>
    (request, response) =>
      reply(request.headers[ask] === value ? 304 : 200, { [give]: value }, body)(request, response);
  const site = await serve({
    '/': conditional('if-none-match', 'etag', '"1"', `${page('home', 'b')}<a href=a>orchard</a>`),
    '/a': conditional('if-modified-since', 'last-modified', date, page('apple')),
    '/b': (_request, response) => response.end(`${page('banana')}<!-- ${Math.random()} -->`),
  });
  const host = await crawled(`${site.origin}/`);
  host.built = 0;
  site.requests.length = 0;
  await host.crawl();
  const sent = Object.fromEntries(site.requests.map(({ path, headers }) => [path, headers]));
  expect(sent['/']['if-none-match']).toBe('"1"');
  expect(sent['/a']['if-modified-since']).toBe(date);
  expect(host.built).toBe(0);

  site.routes['/a'] = page('apricot', 'c');
  site.routes['/c'] = page('cherry');
  await host.crawl();
  expect(host.built).toBe(2);
  expect(host.document('/a')).toMatchObject({ title: 'apricot', anchors: ['orchard'] });
  expect(host.paths()).toEqual(['/', '/a', '/b', '/c']);
});

test.each<[string, string | Handler]>([
  ['404', reply(404)],
  ['410', reply(410)],
  ['noindex', '<meta name=robots content=noindex>apple'],
  ['becoming a copy', page('banana')],
  ['a permanent redirect', redirect('/b')],
  ['a temporary redirect to a good page', redirect('/b', 302)],
])('%s drops a page', async (_name, route) => {
  const site = await serve(small());
  const host = await crawled(`${site.origin}/`);
  site.routes['/a'] = route;
  await host.crawl();
  expect(host.paths()).toEqual(['/', '/b']);
  site.routes['/a'] = page('apple');
  await host.crawl();
  expect(host.text('/a')).toContain('apple');
});

test.each<[string, string | Handler, RegExp]>([
  ['a timeout', () => {}, /did not answer in time/],
  ['500', reply(500), /500/],
  ['401', reply(401), /sign in/],
  ['403', reply(403), /sign in/],
  ['a sign-in form', SIGN_IN_FORM, /sign in/],
  ['a redirect to a sign-in address', redirect('/login?next=a', 302), /sign in/],
  ['a redirect to a sign-in form', redirect('/gate'), /sign in/],
  ['a redirect to a hotel portal', redirect('http://portal.invalid/', 302), /sign in/],
  ['an empty shell', '<div id=app></div><script src=app.js></script>', /JavaScript/],
])('%s keeps the last good copy, and the problem ends with its cause', async (_name, route, reason) => {
  const site = await serve({ ...small(), '/gate': SIGN_IN_FORM });
  const host = await crawled(`${site.origin}/`);
  site.routes['/a'] = route;
  await host.crawl(reason.source.includes('time') ? { silenceMs: 500 } : {});
  expect(host.text('/a')).toContain('apple');
  expect(host.problems()['/a']).toMatch(reason);
  site.routes['/a'] = page('apple');
  await host.crawl({ mode: 'retry' });
  expect(host.problems()).toEqual({});
  expect(host.paths()).toEqual(['/', '/a', '/b']);
});

test('being offline keeps every page', async () => {
  const site = await serve(small());
  const host = await crawled(`${site.origin}/`);
  await site.close();
  expect(await host.crawl()).toEqual({ state: 'offline', message: expect.stringMatching(/refused the connection/) });
  expect(host.paths()).toHaveLength(3);
});

test('so does a name that is not found', async () => {
  const site = await serve(small());
  const host = new TestHost(`http://example.org:${site.port}/`, { delayMs: 0 });
  await host.crawl({ network: pretendNetwork({ 'example.org': PUBLIC }) });
  expect((await host.crawl({ network: pretendNetwork() })).state).toBe('offline');
  expect(host.paths()).toHaveLength(3);
});

const PORTALS: [string, (asked: string, elsewhere: string) => string | Handler][] = [
  ['shows one page', () => page('Welcome')],
  ['is marked noindex', () => `<meta name=robots content=noindex>${page('Welcome')}`],
  ['repeats the address', (asked) => `${page('Welcome')}Accept the terms to reach ${asked}`],
  ['refreshes', (asked, elsewhere) => `<meta http-equiv=refresh content="0;url=${elsewhere}/?to=${asked}">`],
  ['redirects for good', (asked, elsewhere) => redirect(`${elsewhere}/?to=${asked}`)],
];

test.each(PORTALS)('a portal that %s changes no page', async (_name, gate) => {
  const [site, portal] = [await serve(web(6)), await serve({ '*': page('Welcome') })];
  const host = await crawled(`${site.origin}/p0`);
  const texts = () => Object.keys(site.routes).map(host.text);
  const before = texts();
  for (const path in site.routes) site.routes[path] = gate(path, portal.origin);
  await host.crawl();
  await host.crawl();
  expect(texts()).toEqual(before);
  expect(host.problems()['/p3']).toMatch(/last good copy is kept/);
  Object.assign(site.routes, web(6));
  await host.crawl();
  expect([texts(), host.problems()]).toEqual([before, {}]);
});

test.each(PORTALS)('a portal that %s does not replace the only page of a source', async (_name, gate) => {
  const [site, portal] = [await serve({ '/': page('apple') }), await serve({ '*': page('Welcome') })];
  const host = await crawled(`${site.origin}/`);
  for (const path of ['/', '/robots.txt']) site.routes[path] = gate(path, portal.origin);
  await host.crawl();
  await host.crawl();
  expect([host.paths(), host.document('/')?.title]).toEqual([['/'], 'apple']);
  expect(host.problems()['/']).toMatch(/last good copy is kept/);
  Object.assign(site.routes, { '/': page('apricot'), '/robots.txt': reply(404) });
  await host.crawl();
  expect([host.document('/')?.title, host.problems()]).toEqual(['apricot', {}]);
});

test('a host that has always given its one page for every address may change it', async () => {
  const site = await serve({ '/': page('apple'), '/robots.txt': page('apple') });
  const host = await crawled(`${site.origin}/`);
  Object.assign(site.routes, { '/': page('apricot'), '/robots.txt': page('apricot') });
  await host.crawl();
  expect(host.document('/')?.title).toBe('apricot');
});

test('a portal that begins near the end of a pass changes no page', async () => {
  const site = await serve(web(6));
  const host = await crawled(`${site.origin}/p0`, { connections: 1 });
  site.routes['/p5'] = (request, response) => {
    for (const path in site.routes) site.routes[path] = page('Welcome');
    reply(200, {}, page('Welcome'))(request, response);
  };
  await host.crawl();
  expect(host.text('/p5')).toContain('page 5');
});

test('a site that gives all its pages new titles, or moves them all, is believed', async () => {
  const site = await serve(small());
  const host = await crawled(`${site.origin}/`);
  const renewed = { '/': page('start', 'a', 'b'), '/a': page('apricot'), '/b': page('berry') };
  Object.assign(site.routes, renewed);
  await host.crawl();
  expect(host.paths().map((path) => host.document(path).title)).toEqual(['start', 'apricot', 'berry']);
  for (const [path, html] of Object.entries(renewed)) {
    Object.assign(site.routes, { [path]: redirect(`/view?page=${path}`), [`/view?page=${path}`]: html });
  }
  await host.crawl();
  expect(host.paths()).toEqual(['/view?page=/', '/view?page=/a', '/view?page=/b']);
});

test('two pages that swap their contents are both kept', async () => {
  const site = await serve(small());
  const host = await crawled(`${site.origin}/`, { connections: 1 });
  Object.assign(site.routes, { '/a': page('banana'), '/b': page('apple') });
  await host.crawl();
  expect([host.document('/a')?.title, host.document('/b')?.title]).toEqual(['banana', 'apple']);
});

test('a host that dies in mid-crawl is not asked for every page, and the next pass carries on', async () => {
  const site = await serve({
    '/': page('home', ...Array.from({ length: 500 }, (_, n) => `p${n}`)),
    '*': (request) => request.socket.destroy(),
  });
  const host = await crawled(`${site.origin}/`);
  expect(host.outcome.state).toBe('offline');
  expect(site.fetched().length).toBeLessThan(50);
  site.routes['*'] = (request, response) => response.end(page(`${request.url}`));
  site.requests.length = 0;
  await host.crawl();
  expect(site.fetched()).not.toContain('/');
  expect(host.paths()).toHaveLength(501);
});

test('a site that sends everything to a notice for a while keeps its pages', async () => {
  const routes = {
    '/docs/': page('home', 'a', 'b', 'c'),
    '/docs/a': page('a'),
    '/docs/b': page('b'),
    '/docs/c': page('c'),
  };
  const site = await serve({ ...routes, '/down/': page('back soon') });
  const host = await crawled(`${site.origin}/docs/`);
  for (const path in routes) site.routes[path] = redirect('/down/', 307);
  await host.crawl();
  expect(host.paths()).toEqual(expect.arrayContaining(Object.keys(routes)));
});

test('a page that moves, or whose original changes, is still found', async () => {
  const site = await serve({ ...small(), '/b': page('apple') });
  const host = await crawled(`${site.origin}/`, { connections: 1 });
  expect(host.paths()).toEqual(['/', '/a']);
  site.routes['/a'] = page('avocado');
  await host.crawl();
  expect(host.text('/b')).toContain('apple');
  Object.assign(site.routes, { '/a': redirect('/moved'), '/moved': page('avocado') });
  await host.crawl();
  expect(host.paths()).toEqual(['/', '/b', '/moved']);
});

test('a broken link is a problem until it is taken out', async () => {
  const site = await serve({ '/': page('home', 'typo') });
  const host = await crawled(`${site.origin}/`);
  expect(host.problems()).toEqual({ '/typo': 'The server answered 404 (Not Found).' });
  site.routes['/'] = page('home');
  await host.crawl();
  expect(host.problems()).toEqual({});
});

async function pausedHalfway() {
  const pause = new AbortController();
  const site = await serve(web(40));
  const held = site.routes['/p20'];
  site.routes['/p20'] = () => pause.abort();
  const host = await crawled(`${site.origin}/p0`, { connections: 1 }, { signal: pause.signal });
  site.routes['/p20'] = held;
  site.requests.length = 0;
  return { site, host };
}

test('a paused crawl carries on where it stopped', async () => {
  const { site, host } = await pausedHalfway();
  expect(host.outcome).toEqual({ state: 'paused' });
  const before = host.paths();
  expect(siteSummary(host.tables, 1)?.progress).toMatchObject({ done: before.length, failed: 0 });
  await host.crawl({ mode: 'resume' });
  expect([...before, ...site.fetched()].sort()).toEqual(Object.keys(site.routes).sort());
  expect(host.reports.at(-1)).toMatchObject({ done: 40, queued: 0 });
});

test('a cancelled crawl keeps its pages and has no queue, and a forgotten one leaves no row', async () => {
  const { site, host } = await pausedHalfway();
  host.write(cancelRows(host.tables, 1));
  expect(siteSummary(host.tables, 1).progress).toBeUndefined();
  await host.crawl();
  expect(site.fetched()).toHaveLength(40);
  host.write(forgetRows(host.tables, 1));
  expect([...host.store.values()].flatMap((rows) => [...rows.keys()])).toEqual([]);
});

test('a kill after any commit loses nothing', async () => {
  const site = await serve({ ...web(8), '/p3': redirect('/p7'), '/p6': reply(404) });
  const whole = await crawled(`${site.origin}/p0`);
  const contents = (host: TestHost) =>
    host.paths().map((path) => [path, host.text(path), host.document(path)?.anchors]);
  for (let commits = 0; commits < whole.log.length; commits++) {
    const host = new TestHost(whole.source.location);
    for (const change of whole.log.slice(0, commits)) host.apply(change);
    await host.crawl({ mode: 'resume' });
    expect(contents(host)).toEqual(contents(whole));
    expect(host.problems()).toEqual(whole.problems());
  }
});

test('a page that is lost with its worker is fetched again', async () => {
  const site = await serve(small());
  const host = new TestHost(`${site.origin}/`);
  const apply = host.apply.bind(host);
  host.apply = (change) => {
    if (change.put?.location.endsWith('/a')) host.apply = apply;
    else apply(change);
  };
  await host.crawl();
  expect(site.fetched().sort()).toEqual(['/', '/a', '/a', '/b']);
  expect(host.text('/a')).toContain('apple');
});

test('a page of two sources belongs to the first, and passes to the second when that goes', async () => {
  const site = await serve(small());
  const host = await crawled(`${site.origin}/a`, { depth: 0 });
  host.source = { ...host.source, id: 2, location: `${site.origin}/`, options: {} };
  await host.crawl();
  expect(host.item(`${site.origin}/a`)?.source).toBe(1);
  host.write(forgetRows(host.tables, 1), [`${site.origin}/a`]);
  await host.crawl();
  expect(host.item(`${site.origin}/a`)?.source).toBe(2);
});

test('why says what became of a URL', async () => {
  const site = await serve({
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /in/secret'),
    '/in': redirect('/in/'),
    '/in/': page('home', 'secret', 'missing', 'draft'),
  });
  const host = await crawled(`${site.origin}/in`, { exclude: ['draft'] });
  const why = (path: string) => whyPage(host.tables, host.source, site.origin + path);
  expect(why('/in/#top')).toBe('It is indexed.');
  expect(why('/in')).toBe(`It redirects to ${site.origin}/in/.`);
  expect(why('/in/secret')).toMatch(/robots\.txt/);
  expect(why('/in/missing')).toMatch(/404/);
  expect(why('/in/draft')).toMatch(/exclude/);
  expect(why('/out')).toMatch(/outside the scope/);
  expect(why('/in/unlinked')).toMatch(/No link/);
  expect(whyPage(host.tables, host.source, 'https://example.org/')).toBeUndefined();
});
