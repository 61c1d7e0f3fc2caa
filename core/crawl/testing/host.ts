// A host that keeps each change in a log, so that a test can look at what was indexed and replay a kill at any point.
import type { SourceOptions } from '../../api/requests.ts';
import type { Progress } from '../../api/sources.ts';
import type { Source } from '../../api/status.ts';
import type { IndexDocument, Item, RowChange } from '../../index/types.ts';
import type { Network } from '../addresses.ts';
import { crawlSite } from '../crawl.ts';
import type { BrowserServices, CrawlHost, PageJob } from '../host.ts';
import type { PassRequest } from '../pass/site.ts';
import { readPage } from '../read-page.ts';
import { siteProblems, siteSummary } from '../reports.ts';
import { pathOf } from '../urls.ts';

// A proxy of this machine's would carry the pretend public requests away from it.
for (const name of Object.keys(process.env)) if (/proxy$/i.test(name)) delete process.env[name];

type Stored = Item & { documents: IndexDocument[] };
type Change = { rows?: RowChange[]; put?: Stored; remove?: string[] };

/**
 * Every name is a loopback address, so nothing can leave this machine even if the guard is broken. The first of
 * them stands for the public web, the second for an intranet and the third for a link-local address.
 */
export const PUBLIC = '127.0.0.1';
export const PRIVATE = '127.0.0.2';
export const LINK_LOCAL = '127.0.0.3';

export function pretendNetwork(names: Record<string, string | string[]> = {}): Network {
  return {
    resolve: async (name) => [names[name] ?? []].flat(),
    classify: (address) => (address === PUBLIC ? 'public' : address === PRIVATE ? 'private' : 'local'),
  };
}

export class TestHost implements CrawlHost {
  readonly log: Change[] = [];
  readonly items = new Map<string, Stored>();
  readonly store = new Map<string, Map<string, unknown>>();
  readonly reports: Progress[] = [];
  browser?: BrowserServices;
  source: Source;
  /** How many documents have been handed to the index. */
  built = 0;

  readonly tables = {
    row: (table: string, key: string) => structuredClone(this.store.get(table)?.get(key)) as never,
    rows: (table: string, prefix = '') =>
      [...(this.store.get(table) ?? [])]
        .filter(([key]) => key.startsWith(prefix))
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([key, value]) => ({ key, value: structuredClone(value) as never })),
  };

  constructor(location: string, options: SourceOptions = {}) {
    this.source = { id: 1, kind: 'site', location, options };
  }

  apply(change: Change) {
    this.log.push(change);
    for (const url of change.remove ?? []) this.items.delete(url);
    if (change.put) this.items.set(change.put.location, change.put);
    for (const { table, key, value } of change.rows ?? []) {
      const rows = this.store.get(table) ?? new Map();
      this.store.set(table, rows);
      if (value === undefined) rows.delete(key);
      else rows.set(key, value);
    }
  }

  item = (url: string) => this.items.get(url);
  write = (rows: RowChange[], remove?: string[]) => this.apply({ rows, remove });
  flush = async () => {};
  report = (progress: Progress) => void this.reports.push(progress);

  async build(job: PageJob) {
    const documents: IndexDocument[] = [];
    const reading = await readPage(job, (document) => documents.push(document));
    this.built += documents.length;
    const keep = (rows: RowChange[]) => {
      this.apply({ put: { location: job.url, id: 1, source: this.source.id, stamp: reading.fingerprint, documents } });
      this.apply({ rows });
    };
    return { reading, keep, discard() {} };
  }

  async setAnchors(url: string, anchors: string[], rows: RowChange[]) {
    const item = this.items.get(url) as Stored;
    this.built++;
    this.apply({ put: { ...item, documents: item.documents.map((document) => ({ ...document, anchors })) } });
    this.apply({ rows });
  }

  crawl(request: Partial<PassRequest> = {}) {
    const network = { resolve: async () => [], classify: () => 'loopback' as const };
    const usual = { signal: new AbortController().signal, mode: 'update' as const, backoffMs: 5, network };
    return crawlSite(this.source, this, { ...usual, ...request });
  }

  /** The paths of the indexed pages, sorted. */
  paths = () => [...this.items.keys()].map(pathOf).sort();
  document = (path: string) => [...this.items.values()].find((item) => pathOf(item.location) === path)?.documents[0];
  text = (path: string) => Buffer.from(this.document(path)?.text ?? '').toString();
  skipped = () => siteSummary(this.tables, this.source.id)?.skipped;
  problems = () =>
    Object.fromEntries(siteProblems(this.tables, this.source.id).map((row) => [pathOf(row.location), row.reason]));
}

export async function crawled(location: string, options: SourceOptions = {}, request: Partial<PassRequest> = {}) {
  const host = new TestHost(location, options);
  return Object.assign(host, { outcome: await host.crawl(request) });
}
