import { expect, test, vi } from 'vitest';
import { PAGE_RANKS } from '../../index/types.ts';
import { allLinks, linkMap, pageLinks } from '../reports.ts';
import { crawled, TestHost } from '../testing/host.ts';
import { page, redirect, serve } from '../testing/server.ts';
import { pageRank } from './pagerank.ts';

const link = (href: string, text: string, rel = '') => `<a href="${href}" rel="${rel}">${text}</a> `;
const ranksOf = async (...links: number[][]) => [...(await pageRank(links.map((to) => Int32Array.from(to))))];
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 5));

test('PageRank matches graphs solved by hand', async () => {
  // a = 0.05 + 0.85c, b = 0.05 + 0.85a/2, c = 0.05 + 0.85(a/2 + b)
  expect(await ranksOf([1, 2], [2], [0])).toEqual(near(686 / 1769, 380 / 1769, 703 / 1769));
  // b links nowhere: a = 0.075 + 0.85b/2 and a + b = 1
  expect(await ranksOf([1], [])).toEqual(near(20 / 57, 37 / 57));
  expect(await ranksOf()).toEqual([]);
});

test('a crawl stores ranks, links both ways and anchor texts, through redirects', async () => {
  const site = await serve({
    '/': page('Home') + link('b', 'second') + link('old', 'water witching') + link('http://far.invalid/', 'far'),
    '/b': page('Bee') + link('c', 'Next') + link('c#use', 'Use') + link('/', 'spam', 'nofollow'),
    '/c': page('Rods') + link('/', 'Home'),
    '/old': redirect('/c'),
  });
  const host = await crawled(`${site.origin}/`);
  const at = (path: string) => site.origin + path;
  const ranks = ['/', '/b', '/c'].map((path) => host.tables.row(PAGE_RANKS, at(path)));
  expect(ranks).toEqual(near((3 * 686) / 1769, (3 * 380) / 1769, (3 * 703) / 1769));
  expect(['/', '/b', '/c'].map((path) => host.document(path)?.anchors)).toEqual([[], ['second'], ['water witching']]);
  expect(pageLinks(host.tables, 1, at('/c'))).toEqual({
    incoming: [
      { location: at('/'), text: 'water witching' },
      { location: at('/b'), text: 'Next · Use' },
    ],
    outgoing: [{ location: at('/'), text: 'Home' }],
  });
  expect([...allLinks(host.tables)]).toContainEqual({ from: at('/'), to: 'http://far.invalid/', text: 'far' });
  const map = linkMap(host.tables, 1, 2);
  expect(map.pages.map(({ title }) => title)).toEqual(['Rods', 'Home']);
  expect(map.links.sort()).toEqual([
    [0, 1],
    [1, 0],
  ]);
});

test('a page gets its commonest few anchor texts, and none that leads everywhere', async () => {
  const numbers = Array.from({ length: 30 }, (_, n) => n);
  const long = 'x'.repeat(90);
  const site = await serve({
    '/': page('home') + numbers.map((n) => link(`p${n}`, `Weiter ${long} p ${n}`)).join(''),
    '/goal': page('goal'),
    ...Object.fromEntries(
      numbers.map((n) => [`/p${n}`, page(`p ${n}`) + link('goal', n % 2 ? 'zenith' : 'n'.repeat(n + 1))]),
    ),
  });
  const host = await crawled(`${site.origin}/`);
  expect(host.document('/goal')?.anchors).toHaveLength(8);
  expect(host.document('/goal')?.anchors).toContain('zenith');
  expect(host.document('/p1')?.anchors).toEqual([]);
  expect(pageLinks(host.tables, 1, `${site.origin}/p29`).incoming[0].text).toBe(`Weiter ${long} p 29`);
});

test('pages are ranked while the crawl goes on', async () => {
  const site = await serve({ '/': page('home', 'never'), '/never': () => {} });
  const host = new TestHost(`${site.origin}/`);
  const pause = new AbortController();
  const crawl = host.crawl({ rankEveryMs: 10, signal: pause.signal });
  await vi.waitFor(() => expect(host.tables.row(PAGE_RANKS, `${site.origin}/`)).toBeCloseTo(1), { timeout: 20_000 });
  pause.abort();
  expect(await crawl).toEqual({ state: 'paused' });
});
