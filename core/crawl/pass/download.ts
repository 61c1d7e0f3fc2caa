// Gets one page's reply: conditionally if it is known, and through the hidden window if the site is rendered.

import { readsMediaType } from '../../extract/formats.ts';
import { MEGABYTE } from '../../extract/limits.ts';
import { type Answer, redirectOf, USER_AGENT } from '../http/client.ts';
import { FetchFailure } from '../http/failures.ts';
import type { Head } from '../http/request.ts';
import type { PageRecord } from '../records.ts';
import { fileNameOf, normalizeUrl, tidyUrl } from '../urls.ts';
import type { Site } from './site.ts';

const MAX_PAGE_BYTES = 32 * MEGABYTE;
const MAX_DOCUMENT_BYTES = 100 * MEGABYTE;
/** Redirects that only add a session id or a tracking parameter. */
const MAX_REDIRECTS_IN_PLACE = 2;

export interface Download extends Answer {
  contentType: string;
  /** Normalised. */
  redirect?: string;
}

function maxBytes(head: Head, url: string): number {
  const type = head.header('content-type');
  if (!readsMediaType(type, fileNameOf(url))) return 0;
  return /^\s*text\/|html/i.test(type ?? 'text/') ? MAX_PAGE_BYTES : MAX_DOCUMENT_BYTES;
}

function conditions({ version }: PageRecord): Record<string, string> {
  return {
    ...(version?.etag && { 'if-none-match': version.etag }),
    ...(version?.lastModified && { 'if-modified-since': version.lastModified }),
  };
}

async function rendered(site: Site, url: string, download: Download): Promise<Download> {
  const request = { source: site.ledger.source, url, userAgent: USER_AGENT, intranet: download.intranet };
  const result = await site.host.browser?.render(request).catch((error: Error) => {
    throw new FetchFailure('unreadable', `Its JavaScript could not be run. ${error.message}`);
  });
  if (!result) return download;
  const landed = normalizeUrl(result.url);
  if (landed && landed !== url) return { ...download, status: 302, redirect: landed };
  return { ...download, body: Buffer.from(result.html), contentType: 'text/html; charset=utf-8' };
}

export function isRendered(site: Site, download: Download): boolean {
  return site.options.render === true && /html/i.test(download.contentType);
}

export async function download(site: Site, page: PageRecord, onBytes?: (count: number) => void): Promise<Download> {
  const wish = { headers: conditions(page), maxBytes: (head: Head) => maxBytes(head, page.url), onBytes };
  for (let url = page.url, hops = 0; ; hops++) {
    const answer = await site.client.get(url, page.intranet ?? false, wish);
    const next = redirectOf(answer, url);
    const redirect = next && tidyUrl(next);
    if (next && redirect === page.url && hops < MAX_REDIRECTS_IN_PLACE) {
      url = next;
      continue;
    }
    const result = { ...answer, redirect, contentType: answer.header('content-type') ?? '' };
    return answer.body && isRendered(site, result) ? rendered(site, page.url, result) : result;
  }
}
