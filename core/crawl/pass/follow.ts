// Queues the links of a page that has been read, and stores them.
import type { PageReading } from '../host.ts';
import { storeLinks } from '../links/stored.ts';
import type { PageRecord } from '../records.ts';
import { SKIPPED } from '../rules/reasons.ts';
import { isUnsafeWhenSignedIn } from '../rules/sessions.ts';
import { driftBetween } from '../rules/traps.ts';
import type { Site } from './site.ts';

export interface Following {
  /** None of its links may be followed. */
  nofollow: boolean;
  intranet: boolean;
  /** For the pages that it leads to. */
  hops: number;
}

export function followLinks(site: Site, page: PageRecord, reading: PageReading, how: Following): void {
  const { ledger, admission } = site;
  const targets = reading.targets ? reading.targets.split('\n') : [];
  const texts = site.session ? reading.texts.split('\n') : undefined;
  const unfollowed = new Set(how.nofollow ? targets.keys() : reading.unfollowed);
  const frames = new Set(reading.frames);
  const link = { depth: page.depth + 1, drift: page.drift, hops: how.hops, intranet: how.intranet };
  const frame = { ...link, depth: page.depth };
  const others: string[] = [];

  const ids = targets.map((url, position) => {
    const lead = frames.has(position) ? frame : link;
    let target = ledger.find(url);
    if (unfollowed.has(position)) {
      if (!target) admission.refuse(url, SKIPPED.nofollow);
    } else if (target) {
      admission.reconsider(target, lead);
    } else if (texts && isUnsafeWhenSignedIn(url, texts[position])) {
      admission.refuse(url, SKIPPED.signOut);
    } else {
      target = admission.offer(url, { ...lead, drift: page.drift + driftBetween(page.url, url) });
    }
    if (!target) others.push(url);
    return target?.id ?? 0;
  });
  ledger.setLinks(page, ids.length > 0 ? storeLinks(ids, others, reading.texts, [...unfollowed]) : undefined);
}
