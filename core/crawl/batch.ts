// The crawl policy of `dowser batch`: breadth first in document order, so that concurrency never changes the result.

import { decode } from '../extract/decode.ts';
import { stripPage } from '../extract/html/stripped.ts';
import { MEGABYTE } from '../extract/limits.ts';
import { Client, type ClientOptions } from './http/client.ts';
import { describeStatus, FetchFailure } from './http/failures.ts';
import type { Head } from './http/request.ts';
import { absoluteUrl } from './urls.ts';

const REDIRECTS = 3;
const MAX_BYTES = 32 * MEGABYTE;

export type BatchPage = { location: string; text: string } | { location: string; problem: string };

interface Fetched {
  page: BatchPage;
  links: string[];
  intranet: boolean;
}

function maxBytes(head: Head): number {
  return head.status === 200 && /^\s*text\/html/i.test(head.header('content-type') ?? '') ? MAX_BYTES : 0;
}

async function fetchPage(client: Client, location: string, intranet: boolean): Promise<Fetched> {
  const failed = (problem: string): Fetched => ({ page: { location, problem }, links: [], intranet: false });
  try {
    const answer = await client.follow(location, intranet, { maxBytes }, REDIRECTS);
    if (!answer.body) return failed(answer.status === 200 ? 'It is not an HTML page.' : describeStatus(answer.status));
    const { text, links } = stripPage(
      decode(answer.body, { contentType: answer.header('content-type'), markup: true }),
      answer.url,
    );
    return { page: { location, text }, links, intranet: answer.intranet };
  } catch (error) {
    if (!(error instanceof FetchFailure)) throw error;
    return failed(error.kind === 'refused' ? `It is ${error.message}.` : error.message);
  }
}

/** Gives the seed, then what it links to on any host, up to `limit` URLs whether they succeed or not. */
export async function* crawlInOrder(
  seed: string,
  { limit, connections, ...options }: { limit: number; connections: number } & ClientOptions,
): AsyncIterable<BatchPage> {
  const start = absoluteUrl(seed);
  if (!start) {
    yield { location: seed, problem: 'It is not an http or https address.' };
    return;
  }
  const client = new Client(options);
  client.routes.name(start);
  const seen = new Set([start]);
  const queue = [{ url: start, intranet: true }];
  const underWay: Promise<Fetched>[] = [];
  try {
    for (let next = 0; next < queue.length || underWay.length > 0; ) {
      for (; next < queue.length && underWay.length < connections; next++) {
        const fetching = fetchPage(client, queue[next].url, queue[next].intranet);
        // Its failure is thrown when its turn comes, or never if the caller has stopped by then.
        fetching.catch(() => {});
        underWay.push(fetching);
      }
      const { page, links, intranet } = await (underWay.shift() as Promise<Fetched>);
      for (const url of links) {
        if (seen.size >= limit || seen.has(url)) continue;
        seen.add(url);
        queue.push({ url, intranet });
      }
      yield page;
    }
  } finally {
    await client.close();
  }
}
