import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Pool } from 'undici';
import type { Api } from '../../core/api/contract.ts';
import { remoteApi } from '../../core/api/dispatch.ts';
import { DOWSER } from './bench.ts';

export interface Served {
  /** Calls go over HTTP, on as many connections as there are calls at once. */
  api: Api;
  stop(): Promise<void>;
}

/** Starts `dowser serve` on loopback, and waits until it has checked its sources. */
export async function serve(data: string): Promise<Served> {
  const server = spawn(process.execPath, [DOWSER, 'serve', '--data', data, '--port', '0', '--manage'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(server, 'exit');
  const [printed] = await Promise.race([once(server.stdout, 'data'), exited]);
  if (!Buffer.isBuffer(printed)) throw new Error(`dowser serve ended with ${printed}`);
  const link = new URL(printed.toString());
  const pool = new Pool(link.origin);
  const headers = { authorization: `Bearer ${link.searchParams.get('token')}` };
  const api = remoteApi(async (method, input) => {
    const reply = await pool.request({ method: 'POST', path: `/api/${method}`, headers, body: JSON.stringify(input) });
    if (reply.statusCode !== 200) throw new Error(`${method} gave ${reply.statusCode}: ${await reply.body.text()}`);
    return reply.body.json();
  });
  await api.settled({});
  return {
    api,
    async stop() {
      await pool.destroy();
      server.kill();
      await exited;
    },
  };
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}
