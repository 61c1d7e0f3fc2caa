// Serves each folder of the site corpus as a host of its own on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { filesUnder } from '../harness/files.ts';
import { need } from '../harness/processes.ts';

const TEMPORARY_FOLDERS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

export interface Host {
  origin: string;
  /** The URL of every HTML file. */
  pages: string[];
}

export interface Nginx {
  hosts: Host[];
  /** The requests since the last `forget`. */
  requests(): { url: string; status: number }[];
  forget(): void;
  stop(): Promise<void>;
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function hostOf(root: string, port: number): Host {
  const origin = `http://127.0.0.1:${port}`;
  const files = filesUnder(root).filter((file) => file.endsWith('.html'));
  return { origin, pages: files.map((file) => new URL(relative(root, file), `${origin}/`).href) };
}

function writeSitemap(path: string, { pages }: Host): void {
  const entries = pages.map((url) => `<url><loc>${url.replaceAll('&', '&amp;')}</loc></url>\n`);
  writeFileSync(path, `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.join('')}</urlset>\n`);
}

export async function startNginx(roots: string[], folder: string, { sitemaps }: { sitemaps: boolean }): Promise<Nginx> {
  need('nginx', 'nginx');
  const ports = await freePorts(roots.length);
  const hosts = roots.map((root, at) => hostOf(root, ports[at]));
  const servers = roots.map((root, at) => {
    const sitemap = join(folder, `sitemap-${at}.xml`);
    if (sitemaps) writeSitemap(sitemap, hosts[at]);
    return `server { listen 127.0.0.1:${ports[at]}; root "${root}"; location = /sitemap.xml { alias "${sitemap}"; } }`;
  });
  const log = join(folder, 'access.log');
  const configuration = `daemon off; master_process off; pid nginx.pid; events {}
    http {
      types { text/html html; text/plain txt; text/xml xml; text/css css; text/javascript js; image/svg+xml svg; }
      default_type application/octet-stream; sendfile on; autoindex on; keepalive_requests 1000000;
      log_format brief '$status http://$http_host$request_uri'; access_log access.log brief;
      ${TEMPORARY_FOLDERS.map((name) => `${name}_temp_path ${name};`).join(' ')}
      ${servers.join('\n')}
    }`;
  writeFileSync(join(folder, 'nginx.conf'), configuration);
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], { stdio: 'inherit' });
  const exited = once(nginx, 'exit');
  while (!(await fetch(hosts[0].origin, { method: 'HEAD' }).catch(() => undefined))) {
    if (nginx.exitCode !== null) throw new Error(`nginx ended with ${nginx.exitCode}`);
    await sleep(50);
  }
  return {
    hosts,
    requests: () =>
      Array.from(readFileSync(log, 'utf8').matchAll(/^(\d+) (.*)$/gm), ([, status, url]) => ({ url, status: +status })),
    forget: () => truncateSync(log),
    async stop() {
      nginx.kill();
      await exited;
    },
  };
}
