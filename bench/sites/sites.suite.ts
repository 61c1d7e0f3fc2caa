// The whole site corpus as six hosts with a sitemap each: crawled across a kill, then crawled again unchanged.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Status } from '../../core/api/status.ts';
import { pagesOf } from '../../core/crawl/records.ts';
import { IndexReader } from '../../core/index/reader.ts';
import { type Bench, DOWSER } from '../harness/bench.ts';
import { megabytesUnder } from '../harness/files.ts';
import { watchMemory } from '../harness/processes.ts';
import type { Row } from '../harness/suite.ts';
import { type Nginx, startNginx } from './nginx.ts';

/** Gives the peak of its private memory. */
async function addUntilKilled(data: string, seeds: string[], nginx: Nginx, requests: number): Promise<number> {
  const child = spawn(process.execPath, [DOWSER, 'add', '--data', data, ...seeds], { stdio: 'ignore' });
  const exited = once(child, 'exit');
  const peak = watchMemory(child.pid ?? 0);
  while (nginx.requests().length < requests) {
    if (child.exitCode !== null) throw new Error(`dowser add ended with ${child.exitCode} before it was killed`);
    await sleep(1000);
  }
  child.kill('SIGKILL');
  await exited;
  return peak();
}

/** An item gets a new id whenever it is indexed again. A page is accounted for if it is indexed or was left out by rule. */
async function inspect(data: string, { sources }: Status): Promise<{ ids: Set<number>; accounted: Set<string> }> {
  const reader = IndexReader.open(join(data, 'index'), { readOnly: true });
  const items = new Map(Array.from(reader.items(), (item) => [item.location, item.id]));
  const pages = sources.flatMap(({ id }) => [...pagesOf(reader, id)]);
  await reader.close();
  const accounted = pages.filter(
    (page) => items.has(page.url) || page.defers || /noindex|robots/.test(page.skipped ?? ''),
  );
  return { ids: new Set(items.values()), accounted: new Set(accounted.map((page) => page.url)) };
}

async function* measure(bench: Bench, nginx: Nginx): AsyncIterable<Row> {
  const data = bench.scratch('sites');
  const seeds = nginx.hosts.map(({ origin }) => `${origin}/`);
  const pages = nginx.hosts.flatMap((host) => host.pages);
  const status = async (): Promise<Status> => JSON.parse((await bench.dowser(data, 'status', '--json')).stdout);

  const began = performance.now();
  const peakBeforeKill = await addUntilKilled(data, seeds, nginx, pages.length / 2);
  const { peakMb } = await bench.dowser(data, 'add', ...seeds);
  const seconds = (performance.now() - began) / 1000;
  const crawled = await status();
  const before = await inspect(data, crawled);
  const served = nginx.requests().flatMap(({ url, status }) => (status === 200 ? url : []));
  yield {
    work: `Crawl ${pages.length} pages on ${seeds.length} hosts, across a kill`,
    unit: 's',
    dowser: seconds,
    note: `${crawled.documents} documents, the rest redirects and copies; ${served.length - new Set(served).size} fetched twice`,
  };
  const missed = pages.filter((url) => !before.accounted.has(url));
  yield { work: 'Pages it missed', unit: 'pages', dowser: missed.length, must: { atMost: 0 }, note: missed[0] };
  yield { work: 'Its private memory', unit: 'MB', dowser: Math.max(peakBeforeKill, peakMb), must: { atMost: 700 } };
  yield { work: 'Its size on disk', unit: 'MB', dowser: megabytesUnder(data), must: { atMost: 500 } };

  nginx.forget();
  const recrawl = await bench.dowser(data, 'update');
  const after = await inspect(data, await status());
  const unchanged = nginx.requests().filter(({ status }) => status === 304).length;
  yield {
    work: 'Pages indexed by a recrawl with no changes',
    unit: 'pages',
    dowser: [...after.ids].filter((id) => !before.ids.has(id)).length,
    must: { atMost: 0 },
    note: `${recrawl.seconds.toFixed(1)} s; ${unchanged} of ${nginx.requests().length} requests answered 304`,
  };
}

export default async function* sites(bench: Bench): AsyncIterable<Row> {
  const corpus = bench.corpus('site');
  const roots = readdirSync(corpus).map((name) => join(corpus, name));
  const nginx = await startNginx(roots, bench.scratch('nginx'), { sitemaps: true });
  try {
    yield* measure(bench, nginx);
  } finally {
    await nginx.stop();
  }
}
