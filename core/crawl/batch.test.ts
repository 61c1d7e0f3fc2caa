import { expect, test } from 'vitest';
import { crawlInOrder } from './batch.ts';
import { page, redirect, serve, typed } from './testing/server.ts';

test.each([1, 8])('with %i connections the order, the limit and the text are the same', async (connections) => {
  const site = await serve({
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /secret'),
    '/': page('home', 'slow#part', 'slow', 'r3', 'r4', 'plain', 'secret', 'quick'),
    '/slow': (_request, response) =>
      setTimeout(() => response.writeHead(200, { 'content-type': 'text/html' }).end(page('slow', 'first')), 50),
    '/quick': page('quick', 'second'),
    '/first': 'fir<b>st</b>',
    '/plain': typed('text/plain', 'plain'),
    '/r0': 'arrived',
    ...Object.fromEntries([1, 2, 3, 4].map((n) => [`/r${n}`, redirect(`/r${n - 1}`)])),
  });
  const pages = [];
  for await (const result of crawlInOrder(`${site.origin}/#top`, { limit: 8, connections })) {
    pages.push([result.location.slice(site.origin.length), 'text' in result ? result.text : result.problem]);
  }
  expect(pages).toEqual([
    ['/', 'homehome'],
    ['/slow', 'slowslow'],
    ['/r3', 'arrived'],
    ['/r4', 'The server answered 301 (Moved Permanently).'],
    ['/plain', 'It is not an HTML page.'],
    ['/secret', 'It is forbidden by robots.txt.'],
    ['/quick', 'quickquick'],
    ['/first', 'first'],
  ]);
});
