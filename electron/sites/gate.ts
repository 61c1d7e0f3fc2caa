// A proxy on loopback for the page being rendered. Checking a request's host beforehand would not do: Chromium looks
// the name up again, and may be given another address. The gate connects to the very addresses that it checked.
import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { addressesOf, isAllowed, type Network } from '../../core/crawl/addresses.ts';

interface Gate {
  port: number;
  close(): void;
}

export async function openGate(intranet: boolean, network: Network): Promise<Gate> {
  const sockets = new Set<Duplex>();
  const track = (socket: Duplex): void => {
    sockets.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
  };

  async function reach({ hostname, port }: URL): Promise<Socket> {
    const addresses = await addressesOf(hostname, network);
    const allowed = addresses.length > 0 && addresses.every((one) => isAllowed(network.classify(one), intranet));
    if (!allowed || !server.listening) throw new Error('Refused');
    const checked = addresses.map((address) => ({ address, family: isIP(address) }));
    const lookup: LookupFunction = (_name, _options, done) => process.nextTick(done, null, checked);
    const socket = connect({ host: 'checked', port: Number(port || 80), lookup, autoSelectFamily: true });
    track(socket);
    await once(socket, 'connect');
    return socket;
  }

  async function forward(incoming: IncomingMessage, reply: ServerResponse): Promise<void> {
    const url = new URL(incoming.url ?? '');
    const socket = await reach(url);
    const { 'proxy-connection': _, ...headers } = incoming.headers;
    const outgoing = request(url, { method: incoming.method, headers, createConnection: () => socket });
    pipeline(incoming, outgoing, () => {});
    const [answer] = (await once(outgoing, 'response')) as [IncomingMessage];
    pipeline(answer, reply.writeHead(answer.statusCode ?? 502, answer.rawHeaders), () => socket.destroy());
  }

  /** HTTPS and WebSockets pass through unread. */
  async function tunnel(incoming: IncomingMessage, client: Duplex): Promise<void> {
    const socket = await reach(new URL(`http://${incoming.url}`));
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, socket, client, () => {});
  }

  const server = createServer((incoming, reply) => forward(incoming, reply).catch(() => reply.destroy()));
  server.on('connect', (incoming, client) => tunnel(incoming, client).catch(() => client.destroy()));
  server.on('connection', track).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
