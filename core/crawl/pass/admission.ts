// Decides which of the URLs that a crawl comes across it takes on.

import { detached } from '../../api/strings.ts';
import { typeOf } from '../../extract/formats.ts';
import type { PageRecord } from '../records.ts';
import { SKIPPED } from '../rules/reasons.ts';
import { isUnsafeWhenSignedIn } from '../rules/sessions.ts';
import { Traps } from '../rules/traps.ts';
import { fileNameOf, hostOf } from '../urls.ts';
import type { Lead } from './ledger.ts';
import type { Site } from './site.ts';

const UNWANTED_TYPES = new Set(['image', 'audio', 'video', 'archive']);
/** Past this many, refused URLs are no longer counted. */
const MAX_REMEMBERED = 200_000;

export class Admission {
  readonly #site: Site;
  readonly #traps = new Traps();
  readonly #refused = new Set<string>();
  readonly #knownByHost = new Map<string, number>();

  constructor(site: Site) {
    this.#site = site;
    for (const page of site.ledger.pages()) this.#count(page.url);
  }

  /** Which of the user's own rules leaves a URL out. */
  refusal(url: string, depth: number): string | undefined {
    const { scope, options, session } = this.#site;
    const beyond = depth > (options.depth ?? depth) ? SKIPPED.depth : undefined;
    return scope.refusal(url) ?? beyond ?? (session && isUnsafeWhenSignedIn(url) ? SKIPPED.signOut : undefined);
  }

  /** Why a queued page is not to be fetched after all: the scope may have moved, or the user signed in. */
  secondThoughts(page: PageRecord): string | undefined {
    const { seeds, session } = this.#site;
    if (seeds.includes(page)) return undefined;
    if (!page.kept) return this.refusal(page.url, page.depth);
    return session && isUnsafeWhenSignedIn(page.url) ? SKIPPED.signOut : undefined;
  }

  /** Queues a new URL if the rules allow. Gives its record, if it has one. */
  offer(url: string, lead: Lead): PageRecord | undefined {
    const known = this.#site.ledger.find(url);
    if (known) return this.reconsider(known, lead);
    const reason = this.refusal(url, lead.depth) ?? this.#doubt(url, lead);
    return reason ? this.refuse(url, reason) : this.admit(url, lead);
  }

  /** Whatever the rules say, as for where a seed redirects to. */
  admit(url: string, lead: Lead): PageRecord {
    const known = this.#site.ledger.find(url);
    if (known) return this.reconsider(known, lead);
    const page = this.#site.ledger.add(url, lead);
    this.#count(page.url);
    this.#site.frontier.add(page);
    return page;
  }

  /** Counts a URL as left out, once. */
  refuse(url: string, reason: string): undefined {
    if (this.#refused.size >= MAX_REMEMBERED || this.#refused.has(url)) return;
    this.#refused.add(detached(url));
    const { refused } = this.#site.state;
    refused[reason] = (refused[reason] ?? 0) + 1;
  }

  /** A known page has been found by another way, which may be a better one. */
  reconsider(page: PageRecord, lead: Lead): PageRecord {
    const site = this.#site;
    const nearer = site.options.depth !== undefined && lead.depth < page.depth;
    const inScopeNow = page.skipped === SKIPPED.scope && !this.refusal(page.url, lead.depth);
    // A public page may have named an intranet page before the intranet did.
    const vouchedFor =
      lead.intranet && page.intranet === false && (page.visited === 0 || page.skipped === SKIPPED.address);
    if (vouchedFor) page.intranet = true;
    if (!nearer && !inScopeNow && !(vouchedFor && page.skipped)) return page;
    // Its links, which were too deep, may now be within the limit, so it has to be read again.
    if (nearer) page.depth = lead.depth;
    site.revisit(page);
    return page;
  }

  #doubt(url: string, lead: Lead): string | undefined {
    const name = fileNameOf(url);
    // A wiki's `File:Photo.jpg` is a page about the picture.
    if (UNWANTED_TYPES.has(typeOf(name)) && !name.includes(':')) return SKIPPED.type;
    if (this.#traps.catches(url, lead.drift)) return SKIPPED.endless;
    // Some URLs come to nothing, so more are queued than the limit; and no host may take all the room.
    const room = 2 * this.#site.maxPages + 1000;
    const full = (this.#knownByHost.get(hostOf(url)) ?? 0) >= room || this.#site.ledger.size >= 2 * room;
    return full ? SKIPPED.limit : undefined;
  }

  #count(url: string): void {
    this.#traps.note(url);
    this.#knownByHost.set(hostOf(url), (this.#knownByHost.get(hostOf(url)) ?? 0) + 1);
  }
}
