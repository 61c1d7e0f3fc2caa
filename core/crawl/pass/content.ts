// Decides what becomes of a page that has been downloaded: indexed, folded into another, or left out.
import type { PageReading } from '../host.ts';
import { AGENT } from '../http/client.ts';
import type { PageRecord } from '../records.ts';
import { SKIPPED } from '../rules/reasons.ts';
import { parseRobotsHeaders } from '../rules/robots.ts';
import { isSignInAddress } from '../rules/sessions.ts';
import { fileNameOf, folderOf, originOf, pathOf, withoutQuery } from '../urls.ts';
import { type Download, isRendered } from './download.ts';
import { followLinks } from './follow.ts';
import { isGate } from './gates.ts';
import type { Lists } from './lists.ts';
import { NEEDS_SCRIPTS, SAME_EVERYWHERE, WANTS_SIGN_IN } from './messages.ts';
import { settleRedirect } from './redirects.ts';
import type { Site } from './site.ts';

/** A mirror is left after this many copies in a row. */
const MAX_COPIES_IN_A_ROW = 3;

/** The page that this one names as the real one, where that can be believed. */
function canonicalOf(site: Site, page: PageRecord, reading: PageReading, intranet: boolean): PageRecord | undefined {
  const { canonical } = reading;
  if (!canonical || canonical === page.url || site.insisted.has(page) || site.options.depth === 0) return undefined;
  // A common mistake gives every page the front page's address.
  const isFront = canonical.endsWith('/') && page.url.startsWith(canonical) && withoutQuery(page.url) !== canonical;
  if (isFront || (pathOf(canonical) === '/' && originOf(canonical) === originOf(page.url))) return undefined;
  const target = site.admission.offer(canonical, { depth: page.depth, drift: page.drift, hops: 0, intranet });
  const ledNowhereBefore = page.kept && page.fingerprint === reading.fingerprint && !target?.kept;
  return ledNowhereBefore ? undefined : target;
}

function deferralOf(site: Site, page: PageRecord, reading: PageReading, intranet: boolean): PageRecord['defers'] {
  const canonical = canonicalOf(site, page, reading, intranet);
  if (canonical) return { relation: 'canonical', url: canonical.url };
  const original = site.ledger.original(reading.fingerprint);
  return original && original !== page ? { relation: 'copy', url: original.url } : undefined;
}

/** Many sites serve `/docs` without sending the reader to `/docs/`. Its links show that it is a folder. */
function isFolder(page: PageRecord, { targets }: PageReading): boolean {
  const below = `${withoutQuery(page.url)}/`;
  return /^[^.]+$/.test(fileNameOf(page.url)) && targets.split('\n').some((url) => folderOf(url).startsWith(below));
}

/** Settles a page that is not to replace the copy in the index, and says whether it is one. */
function settleStandIn(site: Site, page: PageRecord, reading: PageReading, intranet: boolean): boolean {
  if (reading.refresh && reading.refresh !== page.url) {
    settleRedirect(site, page, { url: reading.refresh, permanent: true, intranet });
  } else if (reading.signIn) {
    page.signIn = true;
    site.seeds.update(page);
    const expected = isSignInAddress(page.url) && !page.kept && !site.seeds.includes(page);
    site.settle(page, expected ? { skipped: SKIPPED.signIn } : { problem: WANTS_SIGN_IN });
  } else if (page.kept && page.fingerprint !== reading.fingerprint && (reading.shell || reading.unreadable)) {
    site.settle(page, { problem: reading.problem ?? NEEDS_SCRIPTS });
  } else {
    return false;
  }
  page.version = undefined;
  return true;
}

/** Says whether the built documents are to be kept. */
function settle(site: Site, lists: Lists, page: PageRecord, download: Download, reading: PageReading): boolean {
  const { ledger, seeds } = site;
  const { intranet } = download;
  if (settleStandIn(site, page, reading, intranet)) return false;

  const headers = parseRobotsHeaders(download.headers('x-robots-tag'), AGENT);
  const noindex = headers.noindex || reading.noindex;
  page.signIn = undefined;
  page.defers = undefined;
  if (seeds.includes(page)) page.isFolder = isFolder(page, reading) || undefined;
  seeds.update(page);
  const defers = noindex ? undefined : deferralOf(site, page, reading, intranet);
  const isCopy = defers?.relation === 'copy';
  if (isCopy && page.kept) {
    // Whether it goes is for `dropReplaced` to say.
    Object.assign(page, { defers, fingerprint: reading.fingerprint, version: undefined });
    site.settle(page, { skipped: SKIPPED.duplicate });
    return false;
  }
  const isEcho = isCopy && (page.hops >= MAX_COPIES_IN_A_ROW || withoutQuery(defers.url) === withoutQuery(page.url));
  const nofollow = headers.nofollow || reading.nofollow;
  if (isEcho && !seeds.includes(page)) ledger.setLinks(page, undefined);
  else followLinks(site, page, reading, { nofollow, intranet, hops: isCopy ? page.hops + 1 : 0 });
  if (!nofollow) lists.addFeeds(page, reading.feeds);

  page.defers = defers;
  page.title = reading.title;
  page.fingerprint = reading.fingerprint;
  // What a script draws can change while its page stays the same.
  page.version = isRendered(site, download) ? undefined : versionOf(download, lists.lastmod(page));
  const elsewhere = ledger.belongsElsewhere(page);
  if (noindex || defers || elsewhere) {
    ledger.drop(page);
    site.settle(page, { skipped: noindex ? SKIPPED.noindex : defers ? SKIPPED.duplicate : SKIPPED.otherSource });
    return false;
  }
  ledger.markKept(page);
  page.catchAll = site.client.catchAll(page.url) && true;
  site.settle(page, { problem: reading.shell && !site.options.render ? NEEDS_SCRIPTS : reading.problem });
  return true;
}

function versionOf(download: Download, lastmod: number | undefined): PageRecord['version'] {
  const lastModified = download.header('last-modified');
  // Dates count whole seconds, so one from this very second would hide a second change within it.
  const settled = lastModified !== download.header('date');
  return {
    etag: download.header('etag'),
    lastModified: settled ? lastModified : undefined,
    lastmod,
    checked: Date.now(),
  };
}

export async function readContent(site: Site, lists: Lists, page: PageRecord, download: Download): Promise<void> {
  const { host, ledger } = site;
  const item = host.item(page.url);
  // A page that this pass has dropped may still have its item, which is about to go.
  const indexed = item?.source === ledger.source && (page.kept || !page.fingerprint) ? item.stamp : undefined;
  const built = await host.build({
    url: page.url,
    bytes: download.body as Buffer,
    contentType: download.contentType,
    modified: Date.parse(download.header('last-modified') ?? '') || Math.min(lists.lastmod(page) ?? 0, Date.now()),
    crawled: Date.now(),
    anchors: page.anchors ?? [],
    indexed,
  });
  if ('failure' in built) return site.settle(page, { problem: built.failure });
  let keeps = false;
  try {
    if (await isGate(site, page, download, built.reading)) {
      page.version = undefined;
      site.settle(page, { problem: SAME_EVERYWHERE });
    } else keeps = settle(site, lists, page, download, built.reading);
  } finally {
    if (keeps && built.reading.fingerprint !== indexed) built.keep(ledger.takeRows());
    else built.discard();
  }
}
