import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readLinkList } from './link-list.ts';
import { checkSeed } from './seeds.ts';
import { crawled, PUBLIC, pretendNetwork } from './testing/host.ts';
import { page, redirect, reply, serve, typed } from './testing/server.ts';

function file(content: string | Buffer) {
  const folder = mkdtempSync(join(tmpdir(), 'dowser-links-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'links'), content);
  return join(folder, 'links');
}

test('an address works without its scheme', async () => {
  const site = await serve({ '/docs': redirect('/docs/'), '/docs/': page('docs') });
  const network = pretendNetwork({ 'example.org': PUBLIC });
  expect(await checkSeed(` Example.org:${site.port}/docs#top`, { network, delayMs: 0 })).toEqual({
    location: `http://example.org:${site.port}/docs`,
    intranet: false,
  });
});

test('a site that wants a sign-in or forbids crawling can be added', async () => {
  const site = await serve({
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /closed'),
    '/members': reply(401),
    '/staff': redirect('/login', 302),
    '/login': page('sign in'),
  });
  for (const path of ['/members', '/closed', '/staff']) {
    expect((await checkSeed(site.origin + path)).location).toBe(site.origin + path);
  }
  expect(site.fetched()).not.toContain('/closed');
});

test('what cannot be crawled is refused with its reason', async () => {
  const site = await serve({ '/loop': redirect('/loop'), '/broken': reply(500) });
  const refusal = (target: string) => checkSeed(target, { network: pretendNetwork(), delayMs: 0 }).catch(String);
  expect(await refusal(`${site.origin}/missing`)).toMatch(/UserError: Cannot reach .*404/);
  expect(await refusal(`${site.origin}/broken`)).toMatch(/500/);
  expect(await refusal(`${site.origin}/loop`)).toMatch(/redirects without end/);
  expect(await refusal('unknown.example')).toMatch(/name of the server was not found/);
  expect(await refusal('ftp://unknown.example')).toMatch(/Only http and https/);
  expect(await refusal('https://me:secret@unknown.example')).toMatch(/Leave the name and password out/);
  expect(await refusal('http://')).toMatch(/not a web address/);
  await site.close();
  expect(await refusal(site.origin)).toMatch(/refused the connection/);
});

const A = 'https://a.example/x?p=1&q=2';
const B = 'https://b.example/wiki/Well_(water)';

test.each([
  [
    'bookmarks',
    `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><A HREF="${A.replace('&', '&amp;')}" ICON_URI="https://icon.example/">A</A><DT><A HREF="place:x">P</A><DT><A HREF="${B}#top">B</A>`,
  ],
  ['bookmarks as JSON', JSON.stringify({ children: [{ uri: A, iconUri: 'https://icon.example/' }, { url: B }] })],
  ['lines', `# my list\r\n\r\n${A}\r\n  b.example/wiki/Well_(water)\r\n${A}\r\n# https://off.example/`],
  ['UTF-16', Buffer.from(`\ufeff${A}\n${B}`, 'utf16le')],
  ['a table', `Reading list\ntitle;URL;tags\nFirst;${A};news\n"Second; long";"${B}";\n`],
  ['Markdown', `- [First](${A}), worth it\n- [Second](${B})\n`],
])('a list of pages: %s', async (_name, content) => {
  expect(await readLinkList(file(content))).toEqual([A, B]);
});

test('a list with no address, or no list, is refused', async () => {
  await expect(readLinkList(file('just words'))).rejects.toThrow(/holds no web address/);
  await expect(readLinkList(`${file('')}-missing`)).rejects.toThrow(/no file/);
});

test('a list is crawled as single pages, and its dead links are only problems', async () => {
  const dead = await serve({});
  await dead.close();
  const site = await serve({ '/a': page('a', 'linked'), '/old': redirect('/new'), '/new': page('new') });
  const seeds = [`${dead.origin}/dead`, `${site.origin}/a`, `${site.origin}/old`];
  const host = await crawled('/bookmarks.html', { seeds, depth: 0 });
  expect(host.outcome).toEqual({ state: 'idle' });
  expect(host.paths()).toEqual(['/a', '/new']);
  expect(host.problems()).toEqual({ '/dead': 'The server refused the connection.' });
  host.source.options.seeds = seeds.slice(2);
  await host.crawl();
  expect(host.paths()).toEqual(['/new']);
});
