// The app's own files, which hold no one's data and so need no token. No part of a request ever becomes a path.
import { existsSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { inPackage } from '../package.ts';

export function pageRoutes(): Hono {
  const folder = inPackage('dist', 'renderer');
  const routes = new Hono();
  if (!existsSync(folder)) {
    return routes.get('/', (context) => context.text('The interface has not been built. Run: npm run build', 503));
  }
  for (const [address, file] of filesBelow(folder, '/')) {
    routes.get(address === '/index.html' ? '/' : address, async (context) =>
      context.body(await readFile(file), 200, {
        'Content-Type': getMimeType(file) ?? 'application/octet-stream',
        // Vite names each asset by its content.
        ...(address.startsWith('/assets/') && { 'Cache-Control': 'max-age=31536000, immutable' }),
      }),
    );
  }
  return routes;
}

function* filesBelow(folder: string, address: string): Iterable<[address: string, file: string]> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) yield* filesBelow(join(folder, entry.name), `${address}${entry.name}/`);
    else yield [address + entry.name, join(folder, entry.name)];
  }
}
