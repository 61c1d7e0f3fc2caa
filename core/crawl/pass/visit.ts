// Takes one page from the frontier to its outcome. Only a server's word that a page is gone drops its last good copy.
import { describeStatus, FetchFailure } from '../http/failures.ts';
import { isBusy } from '../http/pace.ts';
import type { PageRecord } from '../records.ts';
import { SKIPPED } from '../rules/reasons.ts';
import type { Robots } from '../rules/robots.ts';
import { readContent } from './content.ts';
import { type Download, download } from './download.ts';
import type { Lane } from './frontier.ts';
import { leadsToGate } from './gates.ts';
import type { Lists } from './lists.ts';
import { MAYBE_SIGNED_OUT, SAME_EVERYWHERE, WANTS_SIGN_IN } from './messages.ts';
import { settleRedirect } from './redirects.ts';
import type { Site } from './site.ts';

const FEED_TYPE = /[/](?:rss\+|atom\+)?xml/i;
const ATTEMPTS = 3;
const FAILURES_OF_A_DEAD_HOST = 12;
const CONNECTIONS = { remote: 4, loopback: 8, rendered: 2 };

export class Visitor {
  readonly #site: Site;
  readonly #lists: Lists;
  readonly #attempts = new Map<PageRecord, number>();

  constructor(site: Site, lists: Lists) {
    this.#site = site;
    this.#lists = lists;
  }

  /** Calls `fetched` when the connection is free, which is before the page has been read. */
  async visit(page: PageRecord, lane: Lane, fetched: () => void): Promise<void> {
    const site = this.#site;
    let bytes = 0;
    try {
      if (!(await this.#needsRequest(page, lane))) return;
      const reply = await download(site, page, (count) => {
        bytes += count;
        site.heldBytes += count;
      });
      if (!isBusy(reply.status)) lane.failuresInARow = 0;
      // Depth first, the next page is one of this page's links. An indexed page may need a second request.
      if (site.options.order !== 'depth' && !page.kept) fetched();
      await this.#settle(page, lane, reply);
      if (FEED_TYPE.test(reply.contentType) && site.seeds.includes(page)) this.#lists.addFeeds(page, [page.url]);
      if (!page.problem && page.skipped !== SKIPPED.redirect) this.#lists.explore(page);
    } catch (error) {
      if (!(error instanceof FetchFailure) || site.signal.aborted) throw error;
      this.#fail(page, lane, error);
    } finally {
      site.heldBytes -= bytes;
    }
  }

  async #needsRequest(page: PageRecord, lane: Lane): Promise<boolean> {
    const site = this.#site;
    if (page.kept ? !site.ledger.holds(page) : page.skipped === SKIPPED.otherSource) page.version = undefined;
    const refusal = site.admission.secondThoughts(page);
    if (refusal) {
      site.leaveOut(page, { skipped: refusal });
      return false;
    }
    const robots = await this.#approach(page, lane).catch((error) => {
      if (error instanceof FetchFailure && error.kind !== 'refused') lane.down = error.message;
      throw error;
    });
    if (!robots.allows(page.url) || !(await this.#lists.vouchesFor(page))) return true;
    site.settle(page, page);
    return false;
  }

  /** Looks the host up and gets its robots.txt. Without both, none of its pages can be fetched. */
  async #approach(page: PageRecord, lane: Lane): Promise<Robots> {
    const { client, options } = this.#site;
    // A seed is on the intranet if it was when first seen. A public name that later turns private is refused.
    const kind = await client.kindOf(page.url, page.intranet ?? true);
    page.intranet ??= kind !== 'public';
    const usual = kind === 'loopback' ? CONNECTIONS.loopback : CONNECTIONS.remote;
    lane.connections = options.connections ?? (options.render ? CONNECTIONS.rendered : usual);
    return client.robots(page.url, page.intranet);
  }

  async #settle(page: PageRecord, lane: Lane, reply: Download): Promise<void> {
    const site = this.#site;
    const { status, redirect, intranet } = reply;
    // Whether it goes is for `dropMissing` to say.
    const mayBeHidden = status === 404 && page.kept && site.session && site.scope.isOwnSite(page.url);
    page.gone = (status === 404 && !mayBeHidden) || status === 410 || undefined;
    if (status === 304 && page.version) {
      page.version = { ...page.version, lastmod: this.#lists.lastmod(page), checked: Date.now() };
      site.settle(page, page);
    } else if (redirect && leadsToGate(site, page, redirect)) {
      this.#giveUp(page, SAME_EVERYWHERE);
    } else if (redirect) {
      settleRedirect(site, page, { url: redirect, permanent: status === 301 || status === 308, intranet });
    } else if (reply.body && status !== 204) {
      await readContent(site, this.#lists, page, reply);
    } else if (status < 300) {
      site.leaveOut(page, { skipped: SKIPPED.type });
    } else if (mayBeHidden) {
      this.#giveUp(page, MAYBE_SIGNED_OUT);
    } else if (page.gone) {
      site.leaveOut(page, { problem: describeStatus(status) });
    } else if (status === 401 || status === 403) {
      const problem = `${describeStatus(status)} ${status === 401 ? WANTS_SIGN_IN : 'You may need to sign in.'}`;
      this.#giveUp(page, problem);
    } else if (status >= 500 || status === 408 || isBusy(status)) {
      this.#retry(page, lane, describeStatus(status), isBusy(status));
    } else {
      this.#giveUp(page, describeStatus(status));
    }
  }

  #fail(page: PageRecord, lane: Lane, { kind, message }: FetchFailure): void {
    if (kind === 'unreachable') this.#retry(page, lane, message, true);
    else if (kind === 'unreadable') this.#giveUp(page, message);
    else if (message === SKIPPED.robots) this.#site.leaveOut(page, { skipped: message });
    else if (page.kept || this.#site.seeds.includes(page))
      this.#giveUp(page, `It is ${message}, which a public site may not lead to.`);
    else this.#site.leaveOut(page, { skipped: message });
  }

  #retry(page: PageRecord, lane: Lane, problem: string, blameHost: boolean): void {
    const attempts = (this.#attempts.get(page) ?? 0) + 1;
    this.#attempts.set(page, attempts);
    // Only first attempts count, so that a few bad pages do not condemn their host.
    if (blameHost && attempts === 1 && ++lane.failuresInARow >= FAILURES_OF_A_DEAD_HOST) lane.down = problem;
    if (attempts < ATTEMPTS && !lane.down) this.#site.frontier.add(page);
    else this.#giveUp(page, problem);
  }

  /** The last good copy stays. The next pass reads the page in full, which clears the problem. */
  #giveUp(page: PageRecord, problem: string): void {
    page.version = undefined;
    this.#site.settle(page, { problem });
  }
}
