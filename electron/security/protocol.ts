// The window's page comes from dowser://app/, which holds the built interface and no other file.
import { existsSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { app, protocol } from 'electron';
import { builtFile } from '../paths.ts';

const SCHEME = 'dowser';
/** Set by `npm run dev`. A packaged app never loads its page from anywhere else. */
export const devServer = app.isPackaged ? undefined : process.env.DOWSER_DEV_SERVER;
const BASE = devServer ?? `${SCHEME}://app/`;
export const PAGE_URL = `${BASE}index.html`;

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Names as Vite writes them. With no leading dot, escape or backslash, none can lead out of the folder. */
const BUILT_PATH = /^(\/[\w-][\w.-]*)+$/;

export function isAppUrl(url: string): boolean {
  return url.startsWith(BASE);
}

/** Has to come before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** `protocol.handle` is newer, but loads Node's `fetch` and streams each file, which slows every start by a tenth. */
export function serveWindow(): void {
  protocol.registerBufferProtocol(SCHEME, ({ url }, answer) => {
    const { host, pathname } = new URL(url);
    const type = TYPES[extname(pathname)];
    const file = builtFile('renderer', pathname);
    const isBuilt = host === 'app' && type && BUILT_PATH.test(pathname) && existsSync(file);
    if (!isBuilt) return answer({ statusCode: 404, data: Buffer.alloc(0) });
    const headers = { 'content-type': type, 'content-security-policy': POLICY, 'x-content-type-options': 'nosniff' };
    answer({ data: readFileSync(file), headers });
  });
}
