// How other processes reach the holder of the writer's lock: lines of JSON over a local socket. The first line each
// way is a secret from a file that only the owner can read, since Windows lets other users open, or pose as, a pipe.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { LiveStatus } from '../indexer/source-state.ts';
import type { Holder, HolderListener, ManagerMethod } from './holder.ts';
import { type Channel, connectPeer, Disconnected, type Peer } from './rpc.ts';

/** macOS allows 103 bytes, and Node cuts a longer path short without a word. */
const LONGEST_SOCKET_PATH = 100;
const GREETING_MS = 2000;

interface Address {
  path: string;
  ask: string;
  answer: string;
}

function addressFile(dataFolder: string): string {
  return join(dataFolder, 'writer.json');
}

function socketPath(dataFolder: string): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\dowser-${randomBytes(16).toString('hex')}`;
  const path = join(dataFolder, 'writer.sock');
  if (Buffer.byteLength(path) > LONGEST_SOCKET_PATH) return join(mkdtempSync(join(tmpdir(), 'dowser-')), 'writer.sock');
  rmSync(path, { force: true });
  return path;
}

/** Calls `greeted` at once when the first line is the secret, and otherwise ends the connection. */
function awaitGreeting(socket: Socket, secret: string, greeted: (channel: Channel) => void): void {
  const lines = createInterface({ input: socket }).on('error', () => socket.destroy());
  socket.on('error', () => socket.destroy());
  lines.once('line', (line) => {
    if (line !== secret) return void socket.destroy();
    greeted({ send: (text) => void socket.write(`${text}\n`), receive: (listener) => void lines.on('line', listener) });
  });
}

export interface Door {
  announce(status: LiveStatus): void;
  close(): void;
}

/** For the holder of the lock. */
export async function openDoor(dataFolder: string, call: Holder['call']): Promise<Door> {
  const secret = (): string => randomBytes(24).toString('hex');
  const address: Address = { path: socketPath(dataFolder), ask: secret(), answer: secret() };
  const guests = new Map<Socket, Peer | undefined>();
  const server = createServer((socket) => {
    guests.set(socket, undefined);
    socket.on('close', () => guests.delete(socket));
    awaitGreeting(socket, address.ask, (channel) => {
      const relay = (name: string, [input]: unknown[]): Promise<unknown> =>
        call(name as ManagerMethod, input).catch((error) => {
          if (error instanceof Disconnected) socket.destroy();
          throw error;
        });
      channel.send(address.answer);
      guests.set(socket, connectPeer(channel, relay));
    });
  });
  await once(server.listen(address.path), 'listening');
  if (process.platform !== 'win32') chmodSync(address.path, 0o600);
  const file = addressFile(dataFolder);
  try {
    writeFileSync(`${file}.new`, JSON.stringify(address), { mode: 0o600 });
    renameSync(`${file}.new`, file);
  } catch (error) {
    server.close();
    throw error;
  }
  return {
    announce(status) {
      // A guest that has stopped reading must not make this process hoard messages.
      for (const [socket, peer] of guests) if (!socket.writableNeedDrain) peer?.tell('live', status);
    },
    close() {
      rmSync(file, { force: true });
      server.close();
      for (const socket of guests.keys()) socket.destroy();
      const folder = dirname(address.path);
      if (process.platform !== 'win32' && folder !== dataFolder) rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Gives nothing if no holder answers. */
export function knock(dataFolder: string, listener: HolderListener): Promise<Holder | undefined> {
  let address: Address;
  try {
    address = JSON.parse(readFileSync(addressFile(dataFolder), 'utf8'));
  } catch {
    return Promise.resolve(undefined);
  }
  return new Promise((resolve) => {
    const socket = connect(address.path).setTimeout(GREETING_MS, () => socket.destroy());
    socket.on('close', () => resolve(undefined)).write(`${address.ask}\n`);
    awaitGreeting(socket, address.answer, (channel) => {
      socket.setTimeout(0);
      const peer = connectPeer(channel, (_name, [status]) => listener.live(status as LiveStatus));
      const lost = (): void => {
        listener.gone();
        peer.drop();
      };
      socket.on('close', lost);
      resolve({
        call: peer.call,
        async close() {
          socket.off('close', lost).destroy();
          peer.drop();
        },
      });
    });
  });
}

/** Asks the holder, if there is one, without ever taking the lock. */
export async function peek(dataFolder: string): Promise<LiveStatus | undefined> {
  const holder = await knock(dataFolder, { live() {}, gone() {} });
  if (!holder) return undefined;
  const timer = setTimeout(() => holder.close(), GREETING_MS);
  const status = await holder.call('live').catch(() => undefined);
  clearTimeout(timer);
  await holder.close();
  return status as LiveStatus | undefined;
}
