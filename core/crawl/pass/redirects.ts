// A redirect's target is queued like a link's, so each hop meets the scope, robots.txt and the address guard.
import { MAX_HOPS, type PageRecord } from '../records.ts';
import { SKIPPED } from '../rules/reasons.ts';
import { isSignInAddress } from '../rules/sessions.ts';
import { hostOf } from '../urls.ts';
import { redirects } from './ledger.ts';
import { ENDLESS_REDIRECTS, WANTS_SIGN_IN } from './messages.ts';
import type { Site } from './site.ts';

export interface Redirect {
  url: string;
  permanent: boolean;
  intranet: boolean;
}

function leadsToSignIn(site: Site, page: PageRecord, { url, permanent }: Redirect): boolean {
  const outside = site.scope.refusal(url) !== undefined;
  if (isSignInAddress(url) && !isSignInAddress(page.url)) return !permanent || outside;
  // A page that used to be here and is sent to another host for now has met single sign-on, or a hotel's Wi-Fi.
  return page.kept && !permanent && outside && hostOf(url) !== hostOf(page.url);
}

function loops(site: Site, page: PageRecord): boolean {
  const redirectsNow = (at: PageRecord): boolean => redirects(at) && (at === page || at.visited === site.state.pass);
  const last = site.ledger.chain(page, redirectsNow).at(-1) as PageRecord;
  return page.hops >= MAX_HOPS || (redirectsNow(last) && last.defers?.url === page.url);
}

/** Gives the problem, if it cannot be followed. */
function follow(site: Site, page: PageRecord, redirect: Redirect): string | undefined {
  const { admission, seeds } = site;
  const { url, permanent, intranet } = redirect;
  page.signIn = leadsToSignIn(site, page, redirect) || undefined;
  if (page.signIn) return WANTS_SIGN_IN;

  const fromSeed = seeds.includes(page);
  page.defers = { relation: permanent ? 'moved' : 'detour', url };
  if (loops(site, page)) return ENDLESS_REDIRECTS;
  const lead = { depth: page.depth, drift: page.drift, hops: page.hops + 1, intranet };
  if (fromSeed) {
    admission.admit(url, lead);
    seeds.update(page);
  }
  admission.offer(url, lead);
  return undefined;
}

export function settleRedirect(site: Site, page: PageRecord, redirect: Redirect): void {
  const problem = follow(site, page, redirect);
  page.version = undefined;
  site.settle(page, problem ? { problem } : { skipped: SKIPPED.redirect });
}
