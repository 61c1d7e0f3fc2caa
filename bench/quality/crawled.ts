import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../harness/bench.ts';
import { startNginx } from '../sites/nginx.ts';

/** A data folder with the whole site corpus crawled. */
export function crawledSite(bench: Bench): Promise<{ folder: string }> {
  return bench.once('dowser-site', async (data) => {
    const corpus = bench.corpus('site');
    const roots = readdirSync(corpus).map((name) => join(corpus, name));
    const nginx = await startNginx(roots, bench.scratch('nginx'), { sitemaps: true });
    try {
      return await bench.dowser(data, 'add', ...nginx.hosts.map(({ origin }) => `${origin}/`));
    } finally {
      await nginx.stop();
    }
  });
}
