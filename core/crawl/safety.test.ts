// "Public" and "private" are all loopback here; see testing/host.ts.
import { expect, test } from 'vitest';
import { classifyAddress, mayReach } from './addresses.ts';
import { SKIPPED } from './rules/reasons.ts';
import { checkSeed } from './seeds.ts';
import { crawled, LINK_LOCAL, PRIVATE, PUBLIC, pretendNetwork, TestHost } from './testing/host.ts';
import { page, redirect, serve, typed } from './testing/server.ts';

const ANYWHERE = { scope: 'any', delayMs: 0 } as const;
const names = () => ({ 'public.example': PUBLIC, 'wiki.example': PRIVATE, 'both.example': [PUBLIC, PRIVATE] });

test.each([
  ['public', ['93.184.216.34', '2606:2800:220:1::1', '64:ff9b::5db8:d822']],
  ['loopback', ['127.0.0.1', '127.9.9.9', '::1', '::ffff:127.0.0.1', '64:ff9b::7f00:1']],
  ['private', ['10.0.0.1', '172.16.0.1', '192.168.1.1', '100.64.0.1', 'fd00::1', '::ffff:a00:1']],
  ['local', ['169.254.1.1', 'fe80::1', '0.0.0.0', '::', '224.0.0.1', '255.255.255.255', '2002:a00:1::']],
])('%s addresses are told by their digits alone', (kind, addresses) => {
  expect(addresses.map(classifyAddress)).toEqual(addresses.map(() => kind));
});

test('a public site cannot lead to a private address by link, name, redirect, refresh, frame or sitemap', async () => {
  const inside = await serve({ '*': page('secret') }, PRIVATE);
  const spellings = [PRIVATE, 'wiki.example', 'both.example', '0x7f.2', '2130706434'];
  const site = await serve({
    '/robots.txt': typed('text/plain', `Sitemap: ${inside.origin}/list.xml\nSitemap: /hop.xml\nSitemap: /list.txt`),
    '/hop.xml': redirect(`${inside.origin}/list.xml`),
    '/list.txt': typed('text/plain', `${inside.origin}/listed`),
    '/': `${page('home', 'hop', 'refresh', ...spellings.map((name) => `http://${name}:${inside.port}/`))}<iframe src=${inside.origin}/frame>`,
    '/hop': redirect(`${inside.origin}/redirected`),
    '/refresh': `<meta http-equiv=refresh content="0;url=${inside.origin}/refreshed">`,
  });
  const host = await crawled(`http://public.example:${site.port}/`, ANYWHERE, { network: pretendNetwork(names()) });
  expect(inside.requests).toEqual([]);
  expect(host.paths()).toEqual(['/']);
  expect(host.skipped()?.[SKIPPED.address]).toBe(7);
});

test.each(['/', '/robots.txt'])("nor by a redirect of the seed's %s", async (path) => {
  const inside = await serve({ '*': page('secret') }, PRIVATE);
  const site = await serve({ [path]: redirect(`${inside.origin}/`) });
  const network = pretendNetwork();
  await expect(checkSeed(site.origin, { network, delayMs: 0 })).rejects.toThrow(/private address/);
  expect((await crawled(`${site.origin}/`, ANYWHERE, { network })).outcome.message).toMatch(/private address/);
  expect(inside.requests).toEqual([]);
});

test('a name that was public and turns private is not followed there', async () => {
  const inside = await serve({ '*': page('secret') }, PRIVATE);
  const seed = `http://public.example:${inside.port}/`;
  let lookups = 0;
  const network = { ...pretendNetwork(), resolve: async () => [lookups++ === 0 ? PUBLIC : PRIVATE] };
  // Between the check of the address and the connection.
  const host = await crawled(seed, ANYWHERE, { network });
  // Between passes.
  expect((await host.crawl({ network })).message).toMatch(/private address/);
  // Between adding the site and its first pass.
  await new TestHost(seed, ANYWHERE).crawl({ network, onIntranet: new Map([[seed, false]]) });
  expect(inside.requests).toEqual([]);
});

test('a seed on the intranet works, but lends no trust to public pages or link-local addresses', async () => {
  const metadata = await serve({ '*': page('keys') }, LINK_LOCAL);
  const neighbour = await serve({ '/wanted': page('neighbour'), '/unwanted': page('secret') }, PRIVATE);
  const outside = await serve({ '/outside': page('outside', `${neighbour.origin}/unwanted`) });
  const links = [`${neighbour.origin}/wanted`, `${outside.origin}/outside`, `${metadata.origin}/`];
  const wiki = await serve({ '/': page('wiki', ...links) }, PRIVATE);
  const host = await crawled(`http://wiki.example:${wiki.port}/`, ANYWHERE, { network: pretendNetwork(names()) });
  expect(host.paths()).toEqual(['/', '/outside', '/wanted']);
  expect(metadata.requests).toEqual([]);
  expect((await crawled(`${metadata.origin}/`, ANYWHERE, { network: pretendNetwork() })).paths()).toEqual(['/']);
});

test('an intranet page is fetched even if a public page named it first', async () => {
  const wiki = await serve(
    { '/': page('wiki', 'hall'), '/hall': page('hall', 'room'), '/room': page('room') },
    PRIVATE,
  );
  const outside = await serve({ '/outside': page('outside', `${wiki.origin}/room`) });
  const host = await crawled(`${outside.origin}/outside`, ANYWHERE, { network: pretendNetwork() });
  expect(wiki.requests).toEqual([]);
  host.source.options = { ...ANYWHERE, seeds: [`${wiki.origin}/`] };
  await host.crawl({ network: pretendNetwork() });
  expect(host.paths()).toContain('/room');
});

test.each([
  ['https://public.example/', false, true],
  ['http://wiki.example/', false, false],
  ['http://both.example/', false, false],
  ['http://wiki.example/', true, true],
  [`http://${LINK_LOCAL}/`, true, false],
  ['http://unknown.example/', true, false],
  ['file:///etc/hostname', true, false],
])("a rendered page's request for %s, on the intranet: %s", async (url, intranet, expected) => {
  expect(await mayReach(url, intranet, pretendNetwork(names()))).toBe(expected);
});
