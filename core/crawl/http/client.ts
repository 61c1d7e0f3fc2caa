// The polite way to fetch: every request of every crawl passes the address guard, robots.txt and its host's pace.

import { setMaxListeners } from 'node:events';
import manifest from '../../../package.json' with { type: 'json' };
import { MEGABYTE } from '../../extract/limits.ts';
import { type AddressKind, type Network, systemNetwork } from '../addresses.ts';
import type { BrowserServices } from '../host.ts';
import { SKIPPED } from '../rules/reasons.ts';
import { parseRobots, type Robots } from '../rules/robots.ts';
import { absoluteUrl, hostOf, originOf } from '../urls.ts';
import { describeStatus, FetchFailure } from './failures.ts';
import { type CatchAll, outlineOf } from './outline.ts';
import { isBusy, Pace } from './pace.ts';
import { type Head, type Reply, request, type Timeouts, type Wish } from './request.ts';
import { Routes } from './routes.ts';

export const AGENT = 'Dowser';
export const USER_AGENT = `${AGENT}/${manifest.version} (personal search engine)`;
const HEADERS = {
  'user-agent': USER_AGENT,
  accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
  'accept-encoding': 'gzip, br',
};
const ROBOTS_REDIRECTS = 5;
const ROBOTS_LIFETIME_MS = 24 * 3_600_000;
const ROBOTS_ATTEMPTS = 3;
const ROBOTS_WISH: Wish = { maxBytes: () => MEGABYTE, truncate: true };
const DEFAULT_DELAY_MS = 250;

/** What tests replace. */
export interface Surroundings extends Timeouts {
  network: Network;
  /** The first pause after a host says that it is busy. */
  backoffMs: number;
  /** A host that wants a longer pause than this is left until the next pass. */
  patienceMs: number;
}

export interface ClientOptions extends Partial<Surroundings> {
  signal?: AbortSignal;
  browser?: BrowserServices;
  delayMs?: number;
  /** What `holds` gave at the end of an earlier pass. */
  holds?: Record<string, number>;
  /** The signed-in session, and the URLs that may have its cookies. */
  session?: { source: number; covers(url: string): boolean };
}

export interface Answer extends Reply {
  /** The reply came from the user's own network, so what it points to may be there too. */
  intranet: boolean;
}

/** Where a reply redirects to, if it does. */
export function redirectOf(head: Head, url: string): string | undefined {
  const location = head.status >= 300 && head.status < 400 && head.status !== 304 && head.header('location');
  if (!location) return undefined;
  // A header arrives as one character a byte. Like a browser, pass on any raw bytes as they are.
  return absoluteUrl(
    location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`),
    url,
  );
}

export class Client {
  readonly routes: Routes;
  readonly #options: ClientOptions & Surroundings;
  readonly #closing = new AbortController();
  readonly #paces = new Map<string, Pace>();
  readonly #robots = new Map<string, { robots: Promise<Robots>; expires: number }>();
  readonly #catchAlls = new Map<string, CatchAll>();

  constructor(options: ClientOptions = {}) {
    const defaults = { silenceMs: 30_000, replyMs: 180_000, backoffMs: 1000, patienceMs: 600_000 };
    this.#options = { network: systemNetwork, ...defaults, ...options };
    this.routes = new Routes(this.#options.network, options.browser);
    for (const [host, until] of Object.entries(options.holds ?? {})) this.#paceOf(host, until - Date.now());
    setMaxListeners(0, this.#closing.signal);
    options.signal?.addEventListener('abort', () => this.close(), { signal: this.#closing.signal });
  }

  /** How long a request for this URL would now wait for its turn. */
  waitMs(url: string): number {
    const waitMs = this.#paces.get(hostOf(url))?.waitMs ?? 0;
    return waitMs > this.#options.patienceMs ? 0 : waitMs;
  }

  /** For each host that has asked to be left alone, until when. */
  holds(): Record<string, number> {
    const held = [...this.#paces].filter(([, pace]) => pace.heldMs > 0);
    return Object.fromEntries(held.map(([host, pace]) => [host, Date.now() + pace.heldMs]));
  }

  async kindOf(url: string, intranet: boolean): Promise<AddressKind> {
    return (await this.routes.to(url, intranet)).kind;
  }

  async robots(url: string, intranet: boolean): Promise<Robots> {
    await this.routes.to(url, intranet);
    const origin = originOf(url);
    let known = this.#robots.get(origin);
    if (!known || known.expires < Date.now()) {
      known = { robots: this.#readRobots(origin, intranet), expires: Date.now() + ROBOTS_LIFETIME_MS };
      this.#robots.set(origin, known);
    }
    return known.robots;
  }

  /** The web page that this URL's host gave in place of its robots.txt, as it may for any address. */
  catchAll(url: string): CatchAll | undefined {
    return this.#catchAlls.get(originOf(url));
  }

  /** Throws a FetchFailure when there is no reply. */
  async get(url: string, intranet: boolean, wish: Wish): Promise<Answer> {
    if (!(await this.robots(url, intranet)).allows(url)) throw new FetchFailure('refused', SKIPPED.robots);
    return this.send(url, intranet, wish);
  }

  /** Like `get`, and checks each of up to `hops` redirects in the same way. */
  follow(url: string, intranet: boolean, wish: Wish, hops: number): Promise<Answer & { url: string }> {
    return following(url, intranet, hops, (hop, allowed) => this.get(hop, allowed, wish));
  }

  /** Without asking robots.txt. */
  async send(url: string, intranet: boolean, wish: Wish): Promise<Answer> {
    const { browser, session, delayMs, patienceMs } = this.#options;
    const { dispatcher, kind } = await this.routes.to(url, intranet);
    const headers: Record<string, string> = { ...HEADERS, ...wish.headers };
    const source = session?.covers(url) && !wish.anonymous ? session.source : undefined;
    const cookie = source && (await browser?.cookies(source, url));
    if (cookie) headers.cookie = cookie;

    const pace = this.#paceOf(hostOf(url));
    pace.widen(delayMs ?? (kind === 'loopback' ? 0 : DEFAULT_DELAY_MS));
    if (pace.waitMs > patienceMs) {
      const minutes = Math.ceil(pace.waitMs / 60_000);
      throw new FetchFailure('unreachable', `The server asks crawlers to wait ${minutes} minutes.`);
    }
    await pace.turn(this.#closing.signal);
    this.#closing.signal.throwIfAborted();
    const reply = await request(dispatcher, url, { ...wish, headers }, this.#options);
    pace.note(reply);
    if (source && reply.header('set-cookie')) await browser?.keepCookies(source, url, reply.headers('set-cookie'));
    return { ...reply, intranet: kind !== 'public' };
  }

  /** Also ends the requests under way. */
  close(): Promise<void> {
    this.#closing.abort();
    return this.routes.close();
  }

  #paceOf(host: string, heldMs = 0): Pace {
    const pace = this.#paces.get(host) ?? new Pace(this.#options.backoffMs, heldMs);
    this.#paces.set(host, pace);
    return pace;
  }

  /** RFC 9309, 2.3.1: a file that is not there allows everything, and one that cannot be had allows nothing. */
  async #readRobots(origin: string, intranet: boolean, attempt = 1): Promise<Robots> {
    const url = `${origin}/robots.txt`;
    const reply = await following(url, intranet, ROBOTS_REDIRECTS, (hop, allowed) =>
      this.send(hop, allowed, ROBOTS_WISH),
    );
    if (reply.status >= 500 || isBusy(reply.status)) {
      if (attempt < ROBOTS_ATTEMPTS) return this.#readRobots(origin, intranet, attempt + 1);
      const reason = `Its robots.txt could not be read, so nothing may be crawled. ${describeStatus(reply.status)}`;
      throw new FetchFailure('unreachable', reason);
    }
    if (reply.body && /html/i.test(reply.header('content-type') ?? '')) {
      this.#catchAlls.set(origin, { ...outlineOf(reply.body), url: reply.url });
    }
    const robots = parseRobots(reply.body?.toString() ?? '', AGENT);
    this.#paceOf(hostOf(url)).widen(robots.delayMs);
    return robots;
  }
}

async function following(
  url: string,
  intranet: boolean,
  hops: number,
  fetch: (url: string, intranet: boolean) => Promise<Answer>,
): Promise<Answer & { url: string }> {
  const answer = await fetch(url, intranet);
  const next = hops > 0 && redirectOf(answer, url);
  return next ? following(next, answer.intranet, hops - 1, fetch) : { ...answer, url };
}
