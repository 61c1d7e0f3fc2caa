// What the scale suite feeds Dowser, and how it counts the cost.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Bench } from '../../harness/bench.ts';
import type { Finished } from '../../harness/processes.ts';

const TICKS_A_SECOND = 100;

/** Real prose in any amount, drawn at random from the passages. */
export class Prose {
  private readonly lines: string[];
  private state: number;

  constructor(bench: Bench) {
    this.lines = readFileSync(bench.passages, 'utf8').trimEnd().split('\n');
    this.state = (bench.seed % 2147483646) + 1;
  }

  below(bound: number): number {
    this.state = (this.state * 48271) % 2147483647;
    return this.state % bound;
  }

  /** At least this many characters. */
  text(length: number): string {
    let text = '';
    while (text.length < length) text += `${JSON.parse(this.lines[this.below(this.lines.length)]).text}\n`;
    return text;
  }

  words(count: number): string[] {
    return (this.text(count * 40).match(/\b[a-z]{3,12}\b/g) ?? []).slice(0, count);
  }
}

export interface Cost extends Finished {
  cpuSeconds: number;
}

/** The processor time of this process's children that have ended. */
function childSeconds(): number {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(13);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

export async function costOf(work: () => Promise<Finished>): Promise<Cost> {
  const before = childSeconds();
  return { ...(await work()), cpuSeconds: childSeconds() - before };
}

/**
 * What this process and its ended children gave to `write`, sockets included. The kernel's own count for the disk
 * charges a whole folio of the page cache for each page that changes in it.
 */
export function bytesWritten(): number {
  return Number(/^wchar: (\d+)/m.exec(readFileSync('/proc/self/io', 'utf8'))?.[1]);
}

/** Serves on loopback for the length of `use`. */
export async function withSite<Result>(
  answer: RequestListener,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const server = createServer((request, response) => answer(request, response.setHeader('content-type', 'text/html')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  } finally {
    server.close().closeAllConnections();
  }
}
