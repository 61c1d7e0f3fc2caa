// Runs in a pool worker, so that the crawler's own thread neither parses a page nor resolves a link.
import { createHash } from 'node:crypto';
import { MEMBER_SEPARATOR } from '../api/documents.ts';
import { type Extracted, extract, type Link } from '../extract/extract.ts';
import type { IndexDocument } from '../index/types.ts';
import type { PageJob, PageReading } from './host.ts';
import { textLine } from './links/texts.ts';
import { fileNameOf, tidyUrl } from './urls.ts';

/** A refresh that waits longer than this leaves a page that is meant to be read. */
const REDIRECT_SECONDS = 10;
const MAX_LINKS = 100_000;

function fingerprintOf(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha1');
  for (const part of parts) hash.update(part).update('\0');
  return hash.digest('base64').slice(0, 16);
}

function distinct(links: Link[], own: string): Link[] {
  const byUrl = new Map<string, Link>();
  for (const link of links) {
    const url = tidyUrl(link.url);
    const earlier = byUrl.get(url);
    if (url !== own && (!earlier || earlier.nofollow)) byUrl.set(url, url === link.url ? link : { ...link, url });
  }
  return [...byUrl.values()].slice(0, MAX_LINKS);
}

function readingOf({ page, title = '', text, problem }: Extracted, job: PageJob): PageReading {
  const { refresh, canonical } = page ?? {};
  const links = distinct([...(page?.links ?? []), ...(refresh ? [{ url: refresh.url, text: '' }] : [])], job.url);
  const positions = (has: (link: Link) => unknown): number[] => links.flatMap((link, at) => (has(link) ? at : []));
  return {
    title,
    targets: links.map((link) => link.url).join('\n'),
    texts: links.map((link) => textLine(link.text, link.partText)).join('\n'),
    unfollowed: positions((link) => link.nofollow),
    frames: positions((link) => link.frame),
    feeds: page?.feeds ?? [],
    // Pages with no text are alike only if their bytes are.
    fingerprint: page && text.length > 0 ? fingerprintOf(title, text) : fingerprintOf(job.bytes),
    canonical: canonical && tidyUrl(canonical),
    refresh: refresh && refresh.seconds <= REDIRECT_SECONDS ? tidyUrl(refresh.url) : undefined,
    noindex: page?.noindex ?? false,
    nofollow: page?.nofollow ?? false,
    shell: page?.scriptShell ?? false,
    signIn: page?.signIn ?? false,
    problem,
    unreadable: problem !== undefined && text.length === 0,
  };
}

function documentOf(extracted: Extracted, job: PageJob): IndexDocument {
  const { member, date, page: _page, problem: _problem, needsOcr: _needsOcr, ...content } = extracted;
  return {
    ...content,
    location: member === undefined ? job.url : job.url + MEMBER_SEPARATOR + member,
    name: member === undefined ? fileNameOf(job.url) : member.slice(member.lastIndexOf('/') + 1),
    modified: date ?? job.modified,
    anchors: member === undefined ? job.anchors : undefined,
    crawled: job.crawled,
  };
}

/** Hands the page's documents to `add`, unless it is plain that they will not be kept. */
export async function readPage(
  job: PageJob,
  add: (document: IndexDocument) => void,
  heartbeat?: () => void,
): Promise<PageReading> {
  const { url, bytes, contentType } = job;
  if (job.spent) throw new Error(`${url} has to be fetched again`);
  let reading: PageReading | undefined;
  for await (const extracted of extract({ name: fileNameOf(url), bytes, contentType, url }, { heartbeat })) {
    if (extracted.member === undefined) reading = readingOf(extracted, job);
    const unwanted = reading?.noindex || (reading && reading.fingerprint === job.indexed);
    if (!unwanted) add(documentOf(extracted, job));
  }
  if (!reading) throw new Error(`Nothing was read from ${url}`);
  return reading;
}
