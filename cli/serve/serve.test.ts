import { once } from 'node:events';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { request } from 'undici';
import { beforeAll, describe, expect, it } from 'vitest';
import { folderWith, user } from '../testing/command.ts';

const folder = folderWith({
  'team/rota "ü".html': '<title>Rota</title><p>The lighthouse rota.</p>',
  'team/swapped.txt': 'An ordinary note.',
  'team/.env': 'KEY=hunter2',
  'private/diary.txt': 'The lighthouse keeper hides marzipan.',
});
const rota = join(folder, 'team/rota "ü".html');
const diary = join(folder, 'private/diary.txt');
const dowser = user({ cwd: folder });
beforeAll(() => dowser.ok('add', 'team', 'private'));

async function started(...flags: string[]) {
  const server = await dowser.serving('serve', '--port', '0', ...flags);
  const { port, searchParams } = server.link;
  const send = (path: string, headers = {}, body?: string) =>
    request(`http://127.0.0.1:${port}${path}`, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { authorization: `Bearer ${searchParams.get('token')}`, ...headers },
      body,
    });
  async function call(method: string, input?: unknown, headers = {}) {
    const reply = await send(`/api/${method}`, headers, JSON.stringify(input) ?? '');
    return { status: reply.statusCode, body: await reply.body.json() };
  }
  const original = (location: string) => send(`/api/original?${new URLSearchParams({ location })}`);
  return { ...server, send, call, original };
}

describe('by default', () => {
  let server: Awaited<ReturnType<typeof started>>;
  beforeAll(async () => {
    server = await started();
  });

  it('listens on loopback and searches by POST and by GET', async () => {
    expect(server.link.hostname).toBe('127.0.0.1');
    expect((await server.call('search', { query: 'lighthouse' })).body.total).toBe(2);
    const reply = await fetch(`${server.link.origin}/api/search${server.link.search}&q=lighth&prefix=true&limit=1`);
    expect(await reply.json()).toMatchObject({ total: 2, hits: [{}] });
  });

  it.for([
    [{ authorization: '' }, 401],
    [{ authorization: 'Bearer wrong' }, 401],
    [{ host: 'rebound.example' }, 403],
    [{ host: '127.0.0.1.rebound.example' }, 403],
    [{ origin: 'https://elsewhere.example' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
  ])('refuses %j', async ([headers, status]) => {
    expect(await server.call('status', undefined, headers)).toEqual({ status, body: { error: expect.any(String) } });
    expect((await server.send('/api/events', headers)).statusCode).toBe(status);
  });

  it('is read-only', async () => {
    expect((await server.call('removeSource', { source: 1 })).status).toBe(403);
    expect((await server.call('why', { location: folder })).status).toBe(403);
    expect(await (await server.send('/api/permissions')).body.json()).toEqual({ manage: false });
  });

  it.each(['stats', 'words'])('takes no body for %s as it does an empty object', async (method) => {
    // The pass that a server starts with may grow the store.
    await dowser.ok('update');
    const answer = await server.call(method, {});
    expect([answer.status, await server.call(method)]).toEqual([200, answer]);
  });

  it('names what is wrong with a request', async () => {
    expect(await server.call('search', { query: 'a', limit: -1 })).toEqual({
      status: 400,
      body: { error: expect.stringContaining('limit') },
    });
    expect((await server.call('constructor')).status).toBe(404);
    expect((await server.send('/api/search', {}, '{')).statusCode).toBe(400);
  });

  it.for([
    ['declared', { 'content-length': 2 ** 30 }, 1],
    ['sent', {}, 4 * 2 ** 20 + 1],
  ] as const)('refuses too large a body, as %s, without waiting for its end', async ([, headers, bytes]) => {
    const { origin, search } = server.link;
    const sending = httpRequest(`${origin}/api/search${search}`, { method: 'POST', headers, agent: false });
    sending.write(Buffer.alloc(bytes, ' '));
    const [{ statusCode }] = await once(sending, 'response');
    sending.on('error', () => {}).destroy();
    expect(statusCode).toBe(413);
  });

  it("keeps each visitor's history their own", async () => {
    await server.call('noteOpened', { query: 'rota', location: rota }, { 'dowser-visitor': 'ann' });
    expect((await server.call('history', undefined, { 'dowser-visitor': 'ann' })).body.recent).toEqual(['rota']);
    expect((await server.call('history', undefined, { 'dowser-visitor': 'bob' })).body.recent).toEqual([]);
    expect((await server.call('history')).status).toBe(400);
  });

  it('sends an original as an attachment', async () => {
    const { headers, body } = await server.original(rota);
    expect(headers).toMatchObject({ 'content-type': 'application/octet-stream', 'x-content-type-options': 'nosniff' });
    expect(decodeURIComponent(headers['content-disposition'])).toBe(
      `attachment; filename="rota ___.html"; filename*=UTF-8''rota "ü".html`,
    );
    expect(await body.text()).toContain('<title>Rota</title>');
  });

  it('sends no file that is not indexed', async () => {
    for (const location of [
      join(folder, 'team/.env'),
      `${folder}/team/../team/.env`,
      join(dowser.data, 'sources.json'),
    ]) {
      expect((await server.original(location)).statusCode).toBe(404);
    }
    expect((await server.send('/%2e%2e/dowser.js')).statusCode).toBe(404);
  });

  it('says that a port is taken', async () => {
    expect(await dowser.run('serve', '--port', server.link.port)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('in use'),
    });
  });

  it('keeps its sources current, reports that, and shuts down with a listener still there', async () => {
    const events = (await server.send('/api/events')).body[Symbol.asyncIterator]();
    const next = async () =>
      String((await events.next()).value)
        .trim()
        .split('\n')
        .map((line) => line.slice('data: '.length))
        .at(-1);
    const { documents } = JSON.parse(await next());
    writeFileSync(join(folder, 'team/new.txt'), 'A new foghorn.');
    while (JSON.parse(await next()).documents === documents);
    expect((await server.call('search', { query: 'foghorn' })).body.total).toBe(1);
    server.child.kill('SIGINT');
    expect((await server.ended).code).toBe(0);
  });
});

describe('for a team', () => {
  it.for([
    ['--host', '0.0.0.0'],
    ['--origin', 'https://search.example.org'],
    ['--source', 'team', '--manage'],
  ])('refuses %s %s', async (flags) => {
    expect(await dowser.run('serve', ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining('--source') });
  });

  it('answers from the named sources alone', async () => {
    const server = await started('--source', 'team');
    const visitor = { 'dowser-visitor': 'ann' };
    await server.call('setFavourite', { location: diary, favourite: true }, visitor);
    const answers = await Promise.all([
      server.call('search', { query: 'lighthouse' }),
      server.call('search', { query: 'marzipam' }),
      server.call('search', { query: 'marz', prefix: true }),
      server.call('words', { prefix: 'marz' }),
      server.call('locations', {}),
      server.call('status'),
      server.call('describe', { location: diary }),
    ]);
    expect(answers[0].body.total).toBe(1);
    expect(JSON.stringify(answers)).not.toMatch(/private|marzipan/);
    for (const method of ['preview', 'insights'])
      expect((await server.call(method, { location: diary })).status).toBe(400);
    expect((await server.original(diary)).statusCode).toBe(404);

    rmSync(join(folder, 'team/swapped.txt'));
    symlinkSync(diary, join(folder, 'team/swapped.txt'));
    expect(await (await server.original(join(folder, 'team/swapped.txt'))).body.text()).not.toContain('marzipan');
    server.child.kill();
    await server.ended;
  });
});

it('takes changes with --manage', async () => {
  const { call } = await started('--manage');
  const { body: source } = await call('addSource', { target: folderWith({ 'a.txt': 'semaphore' }) });
  expect(await call('settled', { source: source.id })).toEqual({ status: 200, body: null });
  expect((await call('search', { query: 'semaphore' })).body.total).toBe(1);
});
