// Gives a crawl the engine's pool and writer.
import type { CrawlHost } from '../../crawl/host.ts';
import type { Services } from '../indexer/source-kind.ts';
import { tuneForLongPass } from '../memory.ts';
import { ReadFailure } from '../pool/failure.ts';

/** What adding a stored page again costs, in bytes of plain text. */
const COPY_COST = 8192;
const LONG_PASS_PAGES = 100;

function asFailure(error: unknown): { failure: string } {
  if (error instanceof ReadFailure) return { failure: error.message };
  throw error;
}

export function crawlHost({ intake, browser, report }: Services): CrawlHost {
  const { records } = intake;
  let pages = 0;
  return {
    tables: records,
    browser,
    report,
    item: (url) => records.item(url),
    write: (rows, remove) => intake.write(rows, remove),
    flush: () => intake.flush(),

    async build(page) {
      if (++pages === LONG_PASS_PAGES) tuneForLongPass();
      const built = await intake.build(page.url, { kind: 'page', page }, { cost: page.bytes.length }).catch(asFailure);
      // Until it commits, the pool would keep the page in case its worker dies. Fetching it again then is cheaper.
      Object.assign(page, { bytes: new Uint8Array(), spent: true });
      if ('failure' in built) return built;
      return {
        reading: built.result,
        keep: (orderedRows) => built.keep(built.result.fingerprint, { orderedRows }),
        discard: () => built.discard(),
      };
    },

    async setAnchors(url, anchors, orderedRows) {
      const item = records.item(url);
      if (!item) return;
      const job = { kind: 'copy', item: item.id, anchors } as const;
      const built = await intake.build(url, job, { cost: COPY_COST }).catch(asFailure);
      if ('failure' in built) return;
      if (built.result.documents > 0) built.keep(item.stamp, { orderedRows });
      else built.discard();
    },
  };
}
