// Tells a page that has changed or gone from one that is behind a gate: a portal, a notice, or a sign-in that has ended.
import type { PageReading } from '../host.ts';
import { describeStatus, ignoreFetchFailure } from '../http/failures.ts';
import { type CatchAll, isAlike, outlineOf } from '../http/outline.ts';
import { isBusy } from '../http/pace.ts';
import type { PageRecord } from '../records.ts';
import { isSignInAddress } from '../rules/sessions.ts';
import { hostOf, withoutQuery } from '../urls.ts';
import { type Download, download } from './download.ts';
import { MAYBE_SIGNED_OUT } from './messages.ts';
import type { Site } from './site.ts';

/** More indexed pages than this, all sent to one place for now, have met a gate rather than moved. */
export const MAX_MOVED_TO_ONE_PLACE = 2;
const SESSION_WITNESSES = 8;

/** In a source with too few pages to bear witness, robots.txt does, if it was no web page when this one was indexed. */
function newCatchAll(site: Site, page: PageRecord): CatchAll | undefined {
  const isFew = site.ledger.kept <= MAX_MOVED_TO_ONE_PLACE;
  return isFew && page.kept && !page.catchAll ? site.client.catchAll(page.url) : undefined;
}

/** Whether an indexed page now redirects to where every address does. A sign-in has rules of its own. */
export function leadsToGate(site: Site, page: PageRecord, url: string): boolean {
  const gate = site.session || isSignInAddress(url) ? undefined : newCatchAll(site, page);
  return gate !== undefined && withoutQuery(gate.url) === withoutQuery(url);
}

/** An indexed page that had another title, on the same host if there is one. */
function witnessFor(site: Site, page: PageRecord, title: string): PageRecord | undefined {
  let elsewhere: PageRecord | undefined;
  for (const other of site.ledger.pages()) {
    if (!other.kept || other === page || other.title === title) continue;
    if (hostOf(other.url) === hostOf(page.url)) return other;
    elsewhere ??= other;
  }
  return elsewhere;
}

/** An indexed page that comes with a new title is believed unless another address now gives the same. */
export async function isGate(site: Site, page: PageRecord, { body }: Download, reading: PageReading): Promise<boolean> {
  const wording = (title = ''): string => title.replace(/\d+/g, '');
  if (!page.kept || !body || reading.signIn || wording(reading.title) === wording(page.title)) return false;
  const catchAll = newCatchAll(site, page);
  if (catchAll && isAlike(catchAll, outlineOf(body))) return true;
  const hasOwnRule = reading.refresh || reading.shell || reading.unreadable;
  const witness = hasOwnRule ? undefined : witnessFor(site, page, reading.title);
  const other = witness && (await download(site, witness).catch(ignoreFetchFailure))?.body;
  return other !== undefined && isAlike(outlineOf(other), outlineOf(body));
}

/** Whether the site answers any of these pages differently with the session's cookies than without. */
async function sessionCounts(site: Site, pages: PageRecord[]): Promise<boolean> {
  for (const { url, intranet = false } of pages) {
    const ask = async (anonymous: boolean): Promise<number | undefined> => {
      const reply = await site.client.get(url, intranet, { maxBytes: () => 0, anonymous }).catch(ignoreFetchFailure);
      return reply && reply.status < 500 && !isBusy(reply.status) ? reply.status : undefined;
    };
    const [signedIn, signedOut] = [await ask(false), await ask(true)];
    if (signedIn && signedOut && signedIn !== signedOut) return true;
  }
  return false;
}

/** Some sites answer 404 for what a visitor may not see, so it means "gone" only while the sign-in still works. */
export async function dropMissing(site: Site): Promise<void> {
  const own = [...site.ledger.pages()].filter((page) => page.kept && site.scope.isOwnSite(page.url));
  const missing = own.filter((page) => page.problem === MAYBE_SIGNED_OUT);
  if (missing.length === 0) return;
  const sound = own.filter((page) => !page.problem);
  const spread = sound.filter((_, at) => at % Math.ceil(sound.length / SESSION_WITNESSES) === 0);
  if (!(await sessionCounts(site, [missing[0], ...spread]))) return;
  for (const page of missing) {
    page.gone = true;
    site.leaveOut(page, { problem: describeStatus(404) });
  }
}
