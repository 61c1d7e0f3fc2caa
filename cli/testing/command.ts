// Runs the built command as a user would, on folders that go when the tests end.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

export const DOWSER = createRequire(import.meta.url).resolve('#dist/dowser.js');

const cleanUps: (() => unknown)[] = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'dowser-cli-')));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

interface Setting {
  cwd?: string;
  env?: Record<string, string | undefined>;
}

export interface Started {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<{ code: number | null; stdout: string; stderr: string }>;
}

/** The command, with a data folder of its own. */
export function user(setting: Setting = {}) {
  const data = folderWith();
  const env = {
    ...process.env,
    NODE_EXTRA_CA_CERTS: undefined,
    DOWSER_DATA: data,
  };

  function start(args: string[], more: Setting = {}): Started {
    const child = spawn(process.execPath, [DOWSER, ...args], {
      cwd: more.cwd ?? setting.cwd,
      env: { ...env, ...setting.env, ...more.env },
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
    cleanUps.push(() => child.kill('SIGKILL') && ended);
    return { child, ended };
  }

  const run = (...args: string[]) => start(args).ended;

  /** Gives the output of a command that has to succeed. */
  async function ok(...args: string[]) {
    const { code, stdout, stderr } = await run(...args);
    if (code !== 0) throw new Error(`dowser ${args.join(' ')} ended with ${code}: ${stderr}`);
    return stdout;
  }

  /** Starts a server and waits for the link that it prints. */
  async function serving(...args: string[]) {
    const started = start(args);
    const first = await Promise.race([once(started.child.stdout, 'data'), started.ended]);
    if (!Array.isArray(first)) throw new Error(first.stderr);
    return { ...started, link: new URL(first[0]) };
  }

  const json = async (command: string, ...args: string[]) => JSON.parse(await ok(command, '--json', ...args));
  const found = async (...args: string[]) =>
    (await ok('search', '--locations', '--match', 'all', ...args)).split('\n').filter(Boolean).sort();
  return { data, start, run, ok, json, found, serving };
}

export type Reply = { status?: number; headers?: Record<string, string>; body?: string | Uint8Array };

/** A web server on loopback. Gives its address with no final slash. */
export async function site(answer: (path: string) => Reply | string | undefined) {
  const server = createServer((request, response) => {
    const reply = answer(request.url ?? '') ?? { status: 404 };
    const { status = 200, headers, body } = typeof reply === 'string' ? ({ body: reply } as Reply) : reply;
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUps.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
