// Puts a distant network between the crawler and a host, and sees how many requests are on it at once.
import { once } from 'node:events';
import { Agent, createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Distant {
  origin: string;
  /** The mean number of requests under way, from the first request to the last reply. */
  meanInFlight(): number;
  pagesPerSecond(): number;
  stop(): void;
}

export async function addLatency(origin: string, latencyMs: number): Promise<Distant> {
  const agent = new Agent({ keepAlive: true });
  let first: number | undefined;
  let last = 0;
  let busyMs = 0;
  let replies = 0;
  const server = createServer((request, response) => {
    const began = performance.now();
    first ??= began;
    response.on('close', () => {
      last = performance.now();
      busyMs += last - began;
      replies++;
    });
    const forward = (): void => {
      get(origin + request.url, { agent, headers: request.headers }, (reply) => {
        reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
      }).on('error', () => response.destroy());
    };
    setTimeout(forward, latencyMs);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    meanInFlight: () => busyMs / (last - (first ?? 0)),
    pagesPerSecond: () => (1000 * replies) / (last - (first ?? 0)),
    stop() {
      server.closeAllConnections();
      server.close();
      agent.destroy();
    },
  };
}
