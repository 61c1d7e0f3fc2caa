import { brotliCompressSync, gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { zipOf } from '../extract/testing/files.ts';
import { lines, pdfOf } from '../extract/testing/pdf.ts';
import { SKIPPED } from './rules/reasons.ts';
import { Traps } from './rules/traps.ts';
import { crawled } from './testing/host.ts';
import { type Handler, page, redirect, reply, serve, typed } from './testing/server.ts';

const echo: Handler = (request, response) => response.end(page(`at ${request.url}`));
const canonical = (href: string, text: string) => `<link rel=canonical href="${href}">${page(text)}`;

test('every kind of href leads to one spelling of its page', async () => {
  const site = await serve({ '*': echo, '/based': `<base href="/other/">${page('based', 'x')}` });
  site.routes['/'] = page(
    'home',
    ...['a', './a#part', '/x/../a', `//127.0.0.1:${site.port}/a`, ' a ', '%61', 'a?', 'a?utm_source=x&amp;fbclid=1'],
    ...[
      'a;jsessionid=1F',
      'a?PHPSESSID=9',
      'a b',
      'a%20b',
      'книга',
      '%d0%ba%d0%bd%d0%b8%d0%b3%d0%b0',
      'q?id=1&amp;utm_medium=m',
    ],
    ...[
      'mailto:a@example.org',
      'javascript:void(0)',
      'file:///etc/hostname',
      'ftp://127.0.0.1/',
      'http://',
      '#',
      'based',
    ],
    ...['photo.JPG', '100%'],
  );
  const host = await crawled(`${site.origin}/`);
  const expected = ['/', encodeURI('/книга'), '/100%', '/a', '/a%20b', '/based', '/other/x', '/q?id=1'];
  expect(site.fetched().sort()).toEqual(expected);
  expect(host.paths()).toEqual(expected);
});

test('each hop of a redirect meets the scope and robots.txt, and loops are cut', async () => {
  const site = await serve({
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /in/secret'),
    '/in/': page('home', 'old', 'out', 'sly', 'ping', 'self', 'on/a', 'soon', 'cookie'),
    '/in/old': redirect('older', 302),
    '/in/older': redirect('new#top'),
    '/in/new': page('new'),
    '/in/out': redirect('/outside'),
    '/in/sly': redirect('secret'),
    '/in/ping': redirect('pong'),
    '/in/pong': redirect('ping'),
    '/in/self': redirect('self'),
    '/in/soon': '<meta http-equiv=refresh content="0; url=later">Redirecting',
    '/in/later': page('later'),
    '/in/cookie': redirect('cookie;jsessionid=1', 302),
    '/in/cookie;jsessionid=1': page('with a session'),
    '*': (request, response) => redirect(`${request.url}a`)(request, response),
  });
  const host = await crawled(`${site.origin}/in/`);
  expect(host.paths()).toEqual(['/in/', '/in/cookie', '/in/later', '/in/new']);
  expect(site.fetched()).not.toContain('/outside');
  expect(site.fetched()).not.toContain('/in/secret');
  expect(Object.keys(host.problems()).sort()).toEqual([`/in/on/${'a'.repeat(11)}`, '/in/pong', '/in/self']);
});

test('a redirect may name its target in raw UTF-8', async () => {
  const site = await serve({ '/caf%C3%A9': page('café') });
  site.routes['/'] = (request) =>
    request.socket.end('HTTP/1.1 301 Moved\r\nLocation: /café\r\nConnection: close\r\n\r\n');
  expect((await crawled(`${site.origin}/`)).paths()).toEqual(['/caf%C3%A9']);
});

test('frames are part of their page, so a depth limit does not cut them off', async () => {
  const site = await serve({ '/': '<frameset><frame src=menu><frame src=body></frameset>', '*': echo });
  expect((await crawled(`${site.origin}/`, { depth: 0 })).paths()).toEqual(['/', '/body', '/menu']);
});

test('compression, encodings and broken markup give the right text', async () => {
  const russian = 'Съешь же ещё этих мягких французских булок, да выпей чаю. Это обычная страница на русском языке.';
  const site = await serve({
    '/': page('home', 'gzip', 'br', 'header', 'meta', 'undeclared', 'utf8', 'broken', 'nested', 'words'),
    '/gzip': reply(200, { 'content-encoding': 'gzip' }, gzipSync(page('squeezed'))),
    '/br': reply(200, { 'content-encoding': 'br' }, brotliCompressSync(page('pressed'))),
    '/header': typed('text/html; charset=shift_jis', iconv.encode(page('日本語'), 'shift_jis')),
    '/meta': typed('text/html', iconv.encode(`<meta charset=iso-8859-2>${page('żółć')}`, 'iso-8859-2')),
    '/undeclared': typed('text/html', iconv.encode(page(russian), 'win1251')),
    '/utf8': page('naïve café'),
    '/broken': '<p><b>bold<i>both</b></p></div><table><td>cell<a href=',
    '/nested': `${'<div>'.repeat(50_000)}bottom`,
    '/words': '<nav>menu</nav><style>p{}</style><script>code()</script><p>un<b>broken</b></p><p>apart</p>',
  });
  const host = await crawled(`${site.origin}/`);
  const expected = {
    gzip: 'squeezed',
    br: 'pressed',
    header: '日本語',
    meta: 'żółć',
    undeclared: russian,
    utf8: 'naïve café',
  };
  for (const [path, text] of Object.entries(expected)) expect(host.text(`/${path}`).trim()).toBe(text);
  expect(host.text('/broken')).toMatch(/boldboth\s+cell/);
  expect(host.text('/nested').trim()).toBe('bottom');
  expect(host.text('/words').trim().split(/\s+/)).toEqual(['unbroken', 'apart']);
});

test('slow, endless, oversized and damaged replies fail with a reason, and the rest go on', async () => {
  const megabyte = Buffer.alloc(2 ** 20, 'a');
  const site = await serve({
    '/': page('home', 'trickle', 'endless', 'declared', 'bomb', 'damaged', 'cut', 'fine'),
    '/trickle': (_request, response) => {
      const timer = setInterval(() => response.write('a'), 20);
      response.on('close', () => clearInterval(timer));
    },
    '/endless': (_request, response) => response.on('drain', () => response.write(megabyte)).write(megabyte),
    '/declared': (_request, response) => response.writeHead(200, { 'content-length': 2 ** 40 }).write('a'),
    '/bomb': reply(200, { 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(40 * 2 ** 20), { level: 1 })),
    '/damaged': reply(200, { 'content-encoding': 'gzip' }, 'not gzip'),
    '/cut': (request, response) =>
      response.writeHead(200, { 'content-length': 99 }).write('a', () => request.socket.destroy()),
    '/fine': page('fine'),
  });
  const host = await crawled(`${site.origin}/`, {}, { replyMs: 5000 });
  expect(host.paths()).toEqual(['/', '/fine']);
  expect(host.problems()).toEqual({
    '/trickle': 'The reply took too long.',
    '/endless': expect.stringMatching(/larger than 32 MB|took too long/),
    '/declared': 'The reply is larger than 32 MB.',
    '/bomb': 'The reply is larger than 32 MB.',
    '/damaged': 'The compressed reply is damaged.',
    '/cut': 'The server closed the connection.',
  });
});

test('long headers are read, and a reply of no stated length is cut off at the limit', async () => {
  const site = await serve({
    '/': reply(200, { 'content-security-policy': 'a'.repeat(50_000) }, page('home', 'long')),
    '/long': (_request, response) => response.write('a') && response.end(Buffer.alloc(33 * 2 ** 20, 'a')),
  });
  const host = await crawled(`${site.origin}/`);
  expect([host.paths(), host.problems()]).toEqual([['/'], { '/long': 'The reply is larger than 32 MB.' }]);
});

const month = (url: string, step: number) => {
  const date = new Date(`${url.match(/\d{4}-\d\d/)?.[0] ?? '2025-01'}-15`);
  date.setMonth(date.getMonth() + step);
  return `/calendar?month=${date.toISOString().slice(0, 7)}`;
};

test.each<[string, (url: string) => string, number]>([
  ['a calendar', (url) => page(`events ${url}`, month(url, 1), month(url, -1)), 80],
  ['a repeating path', (url) => page(`in ${url}`, 'again/'), 5],
  ['a counter', (url) => page(`page ${url}`, `/?page=${Number(url.slice(7)) + 1}`), 1100],
  ['a session id in the query', () => page('same', `/?visit=${Math.random()}`, `/?visit=${Math.random()}`), 3],
  ['a session id in the path', () => page('same', `/${Math.random()}/`, `/${Math.random()}/`), 40],
])('%s comes to an end', async (_name, body, most) => {
  const site = await serve({ '*': (request, response) => response.end(body(request.url as string)) });
  await crawled(`${site.origin}/`);
  expect(site.fetched().length).toBeGreaterThan(2);
  expect(site.fetched().length).toBeLessThanOrEqual(most);
});

test('so do the combinations of a filter, though plain ids do not', () => {
  const traps = new Traps();
  for (let n = 0; n < 5000; n++)
    for (const query of [`a=${n}&b=1&c=2`, `id=${n}`]) traps.note(`http://shop.example/?${query}`);
  const caught = ['/?a=x&b=1&c=2', '/?id=x', '/other?a=x&b=1&c=2'].map((path) =>
    traps.catches(`http://shop.example${path}`, 0),
  );
  expect(caught).toEqual([true, false, false]);
});

test('linked PDFs and office files are read, and a damaged one does not replace its good copy', async () => {
  const odt = zipOf({
    mimetype: 'application/vnd.oasis.opendocument.text',
    'content.xml':
      '<office:document-content><office:body><office:text><text:p>minutes</text:p></office:text></office:body></office:document-content>',
  });
  const site = await serve({
    '/': page('home', 'download?id=1', 'meeting.odt'),
    '/download?id=1': typed('application/pdf', pdfOf([lines('annual report')])),
    '/meeting.odt': typed('application/octet-stream', odt),
  });
  const host = await crawled(`${site.origin}/`);
  expect(host.text('/meeting.odt')).toContain('minutes');
  site.routes['/download?id=1'] = typed('application/pdf', '%PDF-1.4 cut short');
  await host.crawl();
  expect(host.text('/download?id=1')).toContain('annual report');
  expect(Object.keys(host.problems())).toEqual(['/download?id=1']);
});

test('copies, mirrors and canonical links fold into one page', async () => {
  const mirror = await serve({ '/': page('article') });
  const site = await serve({
    '/': page('home', 'index.html', 'article', 'print', `${mirror.origin}/`),
    '/index.html': page('home'),
    '/article': page('article'),
    '/print': canonical('/full', 'for printing'),
    '/full': canonical('/full', 'in full'),
  });
  const host = await crawled(`${site.origin}/`, { scope: 'any', connections: 1 });
  const texts = [...host.items.values()].map(({ documents }) => documents[0].title);
  expect(texts.sort()).toEqual(['article', 'home', 'in full']);
  expect(host.skipped()).toEqual({ [SKIPPED.duplicate]: 3 });
});

test('a wrong canonical link loses no page', async () => {
  const site = await serve({
    '/': page('home', 'dead', 'front', 'far', 'ping', 'back'),
    '/dead': canonical('/missing', 'dead'),
    '/front': canonical('/', 'front'),
    '/far': canonical('http://elsewhere.invalid/far', 'far'),
    '/ping': canonical('/pong', 'ping'),
    '/pong': canonical('/ping', 'pong'),
    '/back': canonical('/back/', 'back'),
    '/back/': redirect('/back'),
  });
  const host = await crawled(`${site.origin}/`);
  const expected = ['/', '/back', '/dead', '/far', '/front', '/ping', '/pong'];
  expect(host.paths()).toEqual(expected);
  host.built = 0;
  await host.crawl();
  expect(host.paths()).toEqual(expect.arrayContaining(expected.slice(0, 5)));
  expect(host.built).toBe(0);
});

test('a page keeps its title, summary, size, date and crawl time, and other types are left', async () => {
  const html =
    '<title>Wells</title><meta name=description content="On digging"><p>water<a href=notes.md></a><a href=app></a>';
  const site = await serve({
    '/': reply(200, { 'last-modified': 'Wed, 01 May 2024 10:00:00 GMT' }, html),
    '/notes.md': typed('text/markdown', '# Notes\nhazel rod'),
    '/app': typed('application/javascript', 'code()'),
  });
  const started = Date.now();
  const host = await crawled(`${site.origin}/`);
  expect(host.document('/')).toMatchObject({
    title: 'Wells',
    summary: 'On digging',
    size: html.length,
    modified: Date.UTC(2024, 4, 1, 10),
  });
  expect(host.document('/')?.crawled).toBeGreaterThanOrEqual(started);
  expect(host.document('/notes.md')).toMatchObject({ title: 'Notes', name: 'notes.md' });
  expect(host.skipped()).toEqual({ [SKIPPED.type]: 1 });
});
