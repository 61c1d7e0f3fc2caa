// Sites, and lists of single pages, as a kind of source.
import type { SourceOptions } from '../../api/requests.ts';
import { crawlSite } from '../../crawl/crawl.ts';
import type { BrowserServices } from '../../crawl/host.ts';
import { readLinkList } from '../../crawl/link-list.ts';
import { cancelRows, forgetRows } from '../../crawl/records.ts';
import { checkSeed, spellings } from '../../crawl/seeds.ts';
import type { SourceWriter } from '../indexer/source-kind.ts';
import { crawlHost } from './host.ts';

/** More seeds than this are a list, in which a dead one is a problem to report and no reason to refuse the rest. */
const MAX_CHECKED_SEEDS = 10;

/** What each check found, until a crawl stores it: a name that was public when checked must not turn private. */
const onIntranet = new Map<string, boolean>();

async function checked(target: string, browser?: BrowserServices): Promise<string> {
  const { location, intranet } = await checkSeed(target, { browser });
  onIntranet.set(location, intranet);
  return location;
}

async function withCheckedSeeds(options: SourceOptions, browser?: BrowserServices): Promise<SourceOptions> {
  const { seeds } = options;
  if (!seeds) return options;
  const check = async (seed: string): Promise<string> =>
    seeds.length > MAX_CHECKED_SEEDS ? spellings(seed)[0] : checked(seed, browser);
  return { ...options, seeds: await Promise.all(seeds.map(check)) };
}

export const siteWriter: SourceWriter = {
  async resolve({ target, as, options = {} }, browser) {
    if (as === 'links') {
      return { kind: 'site', location: target, options: { depth: 0, ...options, seeds: await readLinkList(target) } };
    }
    return {
      kind: 'site',
      location: await checked(target, browser),
      options: await withCheckedSeeds(options, browser),
    };
  },
  pass: (source, services, request) => crawlSite(source, crawlHost(services), { ...request, onIntranet }),
  cancel: (records, source) => cancelRows(records, source.id),
  forget: (records, source) => forgetRows(records, source.id),
};
