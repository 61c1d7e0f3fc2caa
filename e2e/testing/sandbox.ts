import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { electronEnv } from '../../scripts/setup/electron.js';
import { root } from '../../scripts/setup/run.js';

export interface Site {
  /** Ends in a slash. */
  url: string;
  port: number;
  /** The paths asked for so far. */
  requests: string[];
  server: Server;
}

/** Makes a site the system's proxy on Linux, where Chromium reads the environment unless it finds a desktop. */
export function proxyEnv({ url }: Site): Record<string, string> {
  return { http_proxy: url, https_proxy: url, XDG_CURRENT_DESKTOP: 'none', DESKTOP_SESSION: 'none' };
}

/** A temporary home folder, a data folder and servers on loopback. */
export class Sandbox {
  readonly root = realpathSync.native(mkdtempSync(join(tmpdir(), 'dowser-')));
  readonly home = join(this.root, 'home');
  data = join(this.root, 'data');
  private readonly servers: Server[] = [];

  constructor() {
    mkdirSync(this.home);
  }

  env(more: Record<string, string> = {}): Record<string, string> {
    const inherited = Object.entries(electronEnv()).filter(([name]) => !/^XDG_.*_HOME$|_proxy$/i.test(name));
    // An X server's key is looked for in the home folder unless this names it.
    const XAUTHORITY = process.env.XAUTHORITY ?? join(process.env.HOME ?? '', '.Xauthority');
    return { ...Object.fromEntries(inherited), XAUTHORITY, HOME: this.home, DOWSER_DATA: this.data, ...more };
  }

  /** Writes files into a folder under the home folder, and gives its path. */
  folder(name: string, files: Record<string, string | Uint8Array> = {}): string {
    const folder = join(this.home, name);
    mkdirSync(folder, { recursive: true });
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return folder;
  }

  /** Serves HTML, or a handler's answer, by path. `*` stands for any other path, which otherwise gets a 404. */
  async site(pages: Record<string, string | RequestListener>, host = '127.0.0.1'): Promise<Site> {
    const requests: string[] = [];
    const server = createServer((request, response) => {
      requests.push(request.url ?? '');
      const page = pages[request.url?.split('?')[0] ?? ''] ?? pages['*'];
      response.setHeader('content-type', 'text/html; charset=utf-8');
      if (typeof page === 'function') page(request, response);
      else response.writeHead(page === undefined ? 404 : 200).end(page);
    });
    this.servers.push(server);
    await once(server.listen(0, host), 'listening');
    const { port } = server.address() as AddressInfo;
    return { url: `http://${host}:${port}/`, port, requests, server };
  }

  /** Runs the `dowser` command on the same data folder, and gives its output. */
  async cli(...args: string[]): Promise<string> {
    const command = [join(root, 'dist', 'dowser.js'), ...args];
    return (await promisify(execFile)(process.execPath, command, { env: this.env() })).stdout;
  }

  async dispose(): Promise<void> {
    for (const server of this.servers) server.close().closeAllConnections();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
