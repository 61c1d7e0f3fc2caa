import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { onTestFinished } from 'vitest';

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;
/** A string is an HTML page. `*` answers every other path. */
export type Routes = Record<string, string | Handler>;

export function page(text: string, ...hrefs: string[]) {
  return `<!doctype html><title>${text}</title><p>${text}</p>${hrefs.map((href) => `<a href="${href}"></a>`).join('')}`;
}

export function reply(status: number, headers: Record<string, string> = {}, body: string | Uint8Array = ''): Handler {
  return (_request, response) => response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);
}

export const typed = (type: string, body: string | Uint8Array) => reply(200, { 'content-type': type }, body);
export const redirect = (location: string, status = 301) => reply(status, { location });

/** Serves `routes`, which the test may go on changing, on loopback until the test ends. */
export async function serve(routes: Routes, address = '127.0.0.1') {
  const requests: { path: string; headers: IncomingMessage['headers']; at: number }[] = [];
  const server = createServer((request, response) => {
    const path = request.url as string;
    requests.push({ path, headers: request.headers, at: performance.now() });
    const isHousekeeping = /^\/robots\.txt$|sitemap\.xml$/.test(path);
    const route = routes[path] ?? (isHousekeeping ? undefined : routes['*']) ?? reply(404);
    (typeof route === 'string' ? reply(200, {}, route) : route)(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, address, resolve));
  const { port } = server.address() as { port: number };
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(async () => void (await close()));
  return {
    routes,
    requests,
    port,
    origin: `http://${address}:${port}`,
    close,
    /** What was asked for, in order, apart from robots.txt and guessed sitemaps. */
    fetched: () => requests.map(({ path }) => path).filter((path) => !/^\/robots\.txt$|sitemap\.xml$/.test(path)),
  };
}
