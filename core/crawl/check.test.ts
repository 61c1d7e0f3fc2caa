import { expect, test } from 'vitest';
import { checkSite } from './check.ts';
import { LINKS, PAGES, pageKey } from './records.ts';
import { crawled, TestHost } from './testing/host.ts';
import { page, redirect, serve } from './testing/server.ts';

async function crawlTwice() {
  const site = await serve({
    '/': page('home', 'a', 'old', 'dead', 'http://elsewhere.invalid/'),
    '/a': page('apple', '/'),
    '/old': redirect('/a'),
  });
  const host = await crawled(`${site.origin}/`);
  site.routes['/'] = page('home', 'a', 'http://elsewhere.invalid/');
  await host.crawl();
  return host;
}

test('a crawl is sound wherever it is cut short', async () => {
  const { log, source } = await crawlTwice();
  const replay = new TestHost(source.location);
  for (const change of log) {
    replay.apply(change);
    expect(checkSite(replay.tables, source.id)).toBeUndefined();
  }
});

test.each([
  [PAGES, () => undefined, /no record/],
  [PAGES, (row) => ({ ...row, url: `${row.url}x` }), /by its address/],
  [PAGES, () => null, /cannot be read/],
  [LINKS, (row) => ({ ...row, others: '' }), /incomplete/],
  [LINKS, (row) => ({ ...row, texts: Buffer.from('garbage') }), /cannot be read/],
])('damage to a row of %s is found', async (table, spoil, fault) => {
  const host = await crawlTwice();
  const key = pageKey(1, 1);
  host.write([{ table, key, value: spoil(host.tables.row(table, key)) }]);
  expect(checkSite(host.tables, 1)).toMatch(fault);
});
