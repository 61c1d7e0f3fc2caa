import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { UserError } from '../../core/api/errors.ts';
import type { Engine } from '../../core/engine/engine.ts';
import { printLines, tell } from '../terminal/output.ts';
import { apiRoutes } from './api.ts';
import { checkHostAndOrigin, checkToken, safeHeaders } from './guards.ts';
import { pageRoutes } from './pages.ts';
import { StatusFeed } from './status-feed.ts';

const USUAL_PORT = 8080;
const GRACE_MS = 2_000;

export interface ServerSettings {
  host: string;
  port?: number;
  /** The address that visitors use, where it is not the one listened on. */
  origin?: URL;
  only?: number[];
  manage?: boolean;
  token?: string;
}

/** Prints the link and serves. Once `stopped`, requests under way get a moment to finish. */
export async function serveUntil(stopped: Promise<unknown>, engine: Engine, settings: ServerSettings): Promise<void> {
  const { host, origin, only, manage = false, token = randomBytes(24).toString('base64url') } = settings;
  const feed = new StatusFeed(engine, only);
  const app = new Hono()
    .use(safeHeaders, checkHostAndOrigin(host, origin))
    .use('/api/*', checkToken(token))
    .route('/api', apiRoutes(engine, feed, { only, manage }))
    .route('/', pageRoutes())
    .notFound((context) => context.json({ error: 'There is nothing at this address.' }, 404))
    .onError((error, context) => {
      if (error instanceof HTTPException) return context.json({ error: error.message }, error.status);
      if (error instanceof UserError) return context.json({ error: error.message }, 400);
      tell(`dowser: ${context.req.path} failed: ${error.stack}`);
      return context.json({ error: 'The server failed. Its output says why.' }, 500);
    });

  const server = createServer(getRequestListener(app.fetch));
  try {
    await listen(server, host, settings.port);
    const link = new URL(origin ?? addressOf(server));
    link.searchParams.set('token', token);
    tell(`Serving ${only ? 'the named sources' : 'all sources'}${manage ? '' : ', read-only'}. Stop with Ctrl-C.`);
    await printLines([link.href]);
    await stopped;
  } finally {
    feed.close();
    const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
    await new Promise((resolve) => server.close(resolve));
    clearTimeout(deadline);
  }
}

async function listen(server: Server, host: string, port?: number): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, host), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE') throw new UserError(`Cannot listen on ${host}: ${message}`);
    if (port !== undefined) throw new UserError(`Port ${port} is in use. Choose another, or 0 for any free one.`);
    await listen(server, host, 0);
  }
}

function addressOf(server: Server): string {
  const { address, port } = server.address() as AddressInfo;
  if (address === '0.0.0.0' || address === '::') return `http://${hostname()}:${port}`;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}
