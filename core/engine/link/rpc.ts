// Calls between threads and processes, as JSON text.
import type { MessagePort, Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { UserError } from '../../api/errors.ts';

/** The other side went away. The call may or may not have been carried out. */
export class Disconnected extends Error {}

export interface Channel {
  send(text: string): void;
  receive(listener: (text: string) => void): void;
}

export function portChannel(port: MessagePort | Worker): Channel {
  return { send: (text) => port.postMessage(text), receive: (listener) => void port.on('message', listener) };
}

export interface Peer {
  call(name: string, ...inputs: unknown[]): Promise<unknown>;
  /** Sends a call that gets no answer. */
  tell(name: string, input: unknown): void;
  /** Fails the calls that are waiting, and any later ones. */
  drop(): void;
}

interface SentError {
  message: string;
  forUser: boolean;
}

export function connectPeer(channel: Channel, answer: (name: string, inputs: unknown[]) => unknown): Peer {
  const rpc = createBirpc<Record<string, (...inputs: unknown[]) => unknown>, object, false>(
    {},
    {
      proxify: false,
      timeout: -1,
      post: channel.send,
      on: channel.receive,
      resolver:
        (name) =>
        (...inputs) =>
          answer(name, inputs),
      // `e` is where birpc puts a call's error.
      serialize: ({ e, ...rest }) =>
        JSON.stringify({
          ...rest,
          e: e && ({ message: e.message, forUser: e instanceof UserError } satisfies SentError),
        }),
      deserialize: (text) => {
        const { e, ...rest } = JSON.parse(text);
        return { ...rest, e: e && new (e.forUser ? UserError : Error)(e.message) };
      },
    },
  );
  return {
    call: (name, ...inputs) => (rpc.$closed ? Promise.reject(new Disconnected()) : rpc.$call(name, ...inputs)),
    tell: (name, input) => void rpc.$callEvent(name, input).catch(() => {}),
    drop() {
      rpc.$rejectPendingCalls(({ reject }) => reject(new Disconnected()));
      rpc.$close();
    },
  };
}
