// One site of 10,000 pages: crawled and indexed beside wget's download alone, and again from far away.
import { join } from 'node:path';
import type { Status } from '../../core/api/status.ts';
import type { Bench } from '../harness/bench.ts';
import { need, run } from '../harness/processes.ts';
import type { Row } from '../harness/suite.ts';
import { addLatency } from './latency.ts';
import { type Nginx, startNginx } from './nginx.ts';

const LATENCY_MS = 50;
const CONNECTIONS = 8;
const DISTANT_PAGES = 2500;
/** wget ends with this when any link is broken. */
const WGET_SAW_AN_ERROR = 8;

function pagesServed(nginx: Nginx): number {
  const pages = new Set(nginx.hosts[0].pages);
  return new Set(nginx.requests().flatMap(({ url, status }) => (status === 200 && pages.has(url) ? url : []))).size;
}

async function besideWget(bench: Bench, nginx: Nginx): Promise<Row> {
  const seed = `${nginx.hosts[0].origin}/index.html`;
  const flags = ['--quiet', '--no-proxy', '--recursive', '--level=inf', '--no-parent', '--follow-tags=a'];
  const wget = await run('wget', [...flags, seed], { cwd: bench.scratch('wget'), allow: [0, WGET_SAW_AN_ERROR] });
  const theirs = pagesServed(nginx);
  bench.scratch('wget');
  nginx.forget();

  const data = bench.scratch('crawl');
  const { seconds, peakMb } = await bench.dowser(data, 'add', seed);
  const ours = pagesServed(nginx);
  const { documents }: Status = JSON.parse((await bench.dowser(data, 'status', '--json')).stdout);
  if (Math.min(ours, documents) < 0.99 * theirs) {
    throw new Error(`Not the same work: wget fetched ${theirs} pages, Dowser ${ours} and indexed ${documents}`);
  }
  return {
    work: 'Crawl and index site/java',
    unit: 's',
    dowser: seconds,
    peer: { name: 'wget, download only', value: wget.seconds },
    must: { lead: 1.5 },
    aim: { lead: 2 },
    note: `${ours} pages fetched to wget's ${theirs}; ${documents} indexed in ${Math.round(peakMb)} MB of memory`,
  };
}

async function fromFarAway(bench: Bench, nginx: Nginx): Promise<Row> {
  const distant = await addLatency(nginx.hosts[0].origin, LATENCY_MS);
  try {
    const limits = ['--connections', String(CONNECTIONS), '--max-pages', String(DISTANT_PAGES)];
    await bench.dowser(bench.scratch('crawl'), 'add', `${distant.origin}/index.html`, ...limits);
    return {
      work: `Time that ${CONNECTIONS} connections are busy, at ${LATENCY_MS} ms of latency`,
      unit: '%',
      dowser: (100 * distant.meanInFlight()) / CONNECTIONS,
      higherIsBetter: true,
      must: { atLeast: 80 },
      aim: { atLeast: 90 },
      note: `${Math.round(distant.pagesPerSecond())} pages/s, of at most ${(CONNECTIONS * 1000) / LATENCY_MS}`,
    };
  } finally {
    distant.stop();
  }
}

export default async function* crawl(bench: Bench): AsyncIterable<Row> {
  need('wget', 'wget');
  const root = join(bench.corpus('site'), 'java');
  await run('find', [root, '-type', 'f', '-exec', 'cksum', '{}', '+']);
  const nginx = await startNginx([root], bench.scratch('nginx'), { sitemaps: false });
  try {
    yield await besideWget(bench, nginx);
    yield await fromFarAway(bench, nginx);
  } finally {
    await nginx.stop();
  }
}
