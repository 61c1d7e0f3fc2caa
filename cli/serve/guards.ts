import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';

const HEADERS = Object.entries({
  'Content-Security-Policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'Cache-Control': 'no-store',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
});

export const safeHeaders: MiddlewareHandler = (context, next) => {
  for (const [name, value] of HEADERS) context.header(name, value);
  return next();
};

function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1');
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1)$/i.test(withoutBrackets(host));
}

/**
 * A page elsewhere can point a name of its own at this server, so only known names pass; a bare address cannot be
 * so abused. Any port passes, since a tunnel changes it.
 */
export function checkHostAndOrigin(listening: string, origin?: URL): MiddlewareHandler {
  const shared = !isLoopback(listening);
  const names = [origin?.hostname, ...(shared ? [listening.toLowerCase(), hostname().toLowerCase()] : [])];
  return (context, next) => {
    const host = context.req.header('Host')?.toLowerCase() ?? '';
    const name = host.replace(/:\d+$/, '');
    if (!isLoopback(name) && !names.includes(name) && !(shared && isIP(withoutBrackets(name)))) {
      throw new HTTPException(403, { message: 'This server does not answer to that name. Allow it with --origin.' });
    }
    const from = context.req.header('Origin');
    if (from !== undefined && from !== `http://${host}` && from !== origin?.origin) {
      throw new HTTPException(403, { message: 'Pages from other sites may not call this server.' });
    }
    return next();
  };
}

export function checkToken(token: string): MiddlewareHandler {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  const expected = digest(token);
  return (context, next) => {
    const given = context.req.header('Authorization')?.replace(/^Bearer +/i, '') ?? context.req.query('token') ?? '';
    if (timingSafeEqual(digest(given), expected)) return next();
    context.header('WWW-Authenticate', 'Bearer');
    throw new HTTPException(401, { message: 'The token is missing or wrong. Open the link that the server printed.' });
  };
}
