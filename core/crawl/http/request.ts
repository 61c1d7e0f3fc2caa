// One GET, with limits on its time and size. It follows no redirect.

import { promisify } from 'node:util';
import { brotliDecompress, constants, unzip } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { MEGABYTE } from '../../extract/limits.ts';
import { originOf, pathOf } from '../urls.ts';
import { asFailure, FetchFailure } from './failures.ts';

/** Reading a short unwanted body is cheaper than a new connection. */
const DRAINED_BYTES = 128 * 1024;

export interface Timeouts {
  /** The longest silence. */
  silenceMs: number;
  /** The longest that a whole reply may take. */
  replyMs: number;
}

export interface Head {
  status: number;
  header(name: string): string | undefined;
  headers(name: string): string[];
}

export interface Reply extends Head {
  /** Absent when it was not wanted. */
  body?: Buffer;
}

export interface Wish {
  headers?: Record<string, string>;
  /** How many bytes of a successful reply to accept, given its head; 0 for none. */
  maxBytes(head: Head): number;
  /** Keep the start of a body that is too long, in place of failing. */
  truncate?: boolean;
  /** Leave out the signed-in session's cookies. */
  anonymous?: boolean;
  /** Told of each piece of a wanted body. */
  onBytes?(count: number): void;
}

function tooLarge(maxBytes: number): FetchFailure {
  return new FetchFailure('unreadable', `The reply is larger than ${Math.round(maxBytes / MEGABYTE)} MB.`);
}

/** Undoes gzip, deflate or brotli, off this thread. */
export async function decompress(body: Buffer, encoding: string | undefined, maxBytes: number): Promise<Buffer> {
  try {
    if (encoding === 'br') return await promisify(brotliDecompress)(body, { maxOutputLength: maxBytes });
    if (!/gzip|deflate/.test(encoding ?? '')) return body;
    // Some servers leave out gzip's trailer, which browsers forgive.
    return await promisify(unzip)(body, { maxOutputLength: maxBytes, finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge(maxBytes) : asFailure(error);
  }
}

function headOf(status: number, fields: Record<string, string | string[] | undefined>): Head {
  const headers = (name: string): string[] => {
    const value = fields[name] ?? [];
    return typeof value === 'string' ? [value] : value;
  };
  return { status, headers, header: (name) => headers(name)[0] };
}

/** Uses the dispatcher's callbacks, which cost half as much a page as its streams. */
export async function request(dispatcher: Dispatcher, url: string, wish: Wish, timeouts: Timeouts): Promise<Reply> {
  const chunks: Buffer[] = [];
  let maxBytes = 0;
  let deadline: NodeJS.Timeout | undefined;
  const head = await new Promise<Head>((resolve, reject) => {
    let received: Head;
    let size = 0;
    const stop = (controller: Dispatcher.DispatchController, failure?: FetchFailure): void => {
      if (failure) reject(failure);
      else resolve(received);
      controller.abort(new Error('Stopped'));
    };
    dispatcher.dispatch(
      {
        origin: originOf(url),
        path: pathOf(url),
        method: 'GET',
        headers: wish.headers,
        headersTimeout: timeouts.silenceMs,
        bodyTimeout: timeouts.silenceMs,
      },
      {
        onRequestStart(controller) {
          const late = (): void => stop(controller, new FetchFailure('unreadable', 'The reply took too long.'));
          deadline ??= setTimeout(late, timeouts.replyMs);
        },
        onResponseStart(controller, status, fields) {
          if (status < 200) return;
          received = headOf(status, fields);
          maxBytes = status < 300 ? wish.maxBytes(received) : 0;
          const length = Number(received.header('content-length'));
          if (maxBytes === 0 && length > DRAINED_BYTES && status !== 304) stop(controller);
          else if (maxBytes > 0 && length > maxBytes && !wish.truncate) stop(controller, tooLarge(maxBytes));
        },
        onResponseData(controller, chunk) {
          size += chunk.length;
          if (maxBytes === 0) return size > DRAINED_BYTES ? stop(controller) : undefined;
          chunks.push(chunk);
          wish.onBytes?.(chunk.length);
          if (size > maxBytes) stop(controller, wish.truncate ? undefined : tooLarge(maxBytes));
        },
        onResponseEnd: () => resolve(received),
        onResponseError: (_controller, error) => reject(asFailure(error)),
      },
    );
  }).finally(() => clearTimeout(deadline));
  if (maxBytes === 0) return head;
  const encoding = head.header('content-encoding')?.trim().toLowerCase();
  const room = wish.truncate ? Math.max(maxBytes, 32 * MEGABYTE) : maxBytes;
  return { ...head, body: (await decompress(Buffer.concat(chunks), encoding, room)).subarray(0, maxBytes) };
}
