import { hostname } from 'node:os';
import { Hono } from 'hono';
import { expect, it } from 'vitest';
import { checkHostAndOrigin } from './guards.ts';

const PROXY = new URL('https://search.example.org');

it.for([
  ['127.0.0.1', undefined, { host: '[::1]:9000' }, 200],
  ['127.0.0.1', undefined, { host: '192.0.2.7:8080' }, 403],
  ['0.0.0.0', undefined, { host: '192.0.2.7:8080', origin: 'http://192.0.2.7:8080' }, 200],
  ['0.0.0.0', undefined, { host: `${hostname()}:8080` }, 200],
  ['0.0.0.0', undefined, { host: 'rebound.example:8080' }, 403],
  ['127.0.0.1', PROXY, { host: 'search.example.org', origin: 'https://search.example.org' }, 200],
  ['127.0.0.1', PROXY, { host: '127.0.0.1:8080', origin: 'https://search.example.org' }, 200],
  ['127.0.0.1', PROXY, { host: 'search.example.org', origin: 'https://wiki.example.org' }, 403],
] as const)('listening on %s as %s, answers %j with %i', async ([listening, origin, headers, status]) => {
  const app = new Hono().use(checkHostAndOrigin(listening, origin)).get('/', (context) => context.text('in'));
  expect((await app.request('/', { headers })).status).toBe(status);
});
