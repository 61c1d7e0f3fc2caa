// The searches most likely to be slow. Each is asked once, as a user would, and the row gives the slowest.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SearchRequest } from '../../core/api/requests.ts';
import type { Bench } from '../harness/bench.ts';
import { milliseconds, serve } from '../harness/server.ts';
import type { Row } from '../harness/suite.ts';

const HUGE_CHARACTERS = 50e6;
const PASSAGES_A_PAGE = 20;

/** A wait under a tenth of a second goes unnoticed. A command also has to start. */
const LIMITS = {
  HTTP: { must: { atMost: 500 }, aim: { atMost: 100 } },
  command: { must: { atMost: 1000 }, aim: { atMost: 300 } },
};

const asking = (queries: string[], rest: Partial<SearchRequest> = {}): SearchRequest[] =>
  queries.map((query) => ({ query, ...rest }));

const CORNERS = {
  'one-letter prefixes': asking(['s', 'c', 'the a'], { prefix: true }),
  'phrases of common words': asking(['"of the"', '"it is not a"', '"if it is in the"']),
  typos: asking(['interupptt', 'memmorry alocattion', 'transfferrd']),
  'filters alone': asking(['size:>100', 'after:2000-01-01', '-type:pdf', 'path:a']),
  'deep pages': [...asking(['the'], { offset: 10_000 }), ...asking(['to OR of'], { offset: 30_000 })],
  sorting: asking(['the sort:date', 'to sort:size', 'of sort:name']),
};

/** The slowest wait of each row so far, and what it was for. */
class Slowest {
  private readonly found = new Map<string, Row>();

  note(corner: string, way: keyof typeof LIMITS, ms: number, note: string): void {
    const work = `Slowest of ${corner}, by ${way}`;
    if (ms > (this.found.get(work)?.dowser ?? 0))
      this.found.set(work, { work, unit: 'ms', dowser: ms, ...LIMITS[way], note });
  }

  get rows(): Row[] {
    return [...this.found.values()];
  }
}

export default async function cornersSuite(bench: Bench): Promise<Row[]> {
  const slowest = new Slowest();
  for (const name of ['passages', 'code'] as const) {
    await ask(bench, (await bench.indexed(name)).folder, name, CORNERS, slowest);
  }
  const huge = writeHugeDocument(bench);
  const data = bench.scratch('huge-data');
  await bench.dowser(data, 'add', huge);
  const requests = [...asking(['the', '"of the"', 'kernel memory water']), ...asking(['s'], { prefix: true })];
  await ask(bench, data, 'one 50 MB text', { 'snippets of a huge document': requests }, slowest);
  const { api, stop } = await serve(data);
  try {
    for (const request of requests) {
      const ms = await milliseconds(() => api.preview({ ...request, location: huge }));
      slowest.note('previews of a huge document', 'HTTP', ms, request.query);
    }
  } finally {
    await stop();
  }
  return slowest.rows;
}

async function ask(
  bench: Bench,
  data: string,
  corpus: string,
  corners: Record<string, SearchRequest[]>,
  slowest: Slowest,
): Promise<void> {
  const { api, stop } = await serve(data);
  try {
    // The first search of a process also loads the search code, which the rows by command include.
    await api.search({ query: 'first' });
    for (const [corner, requests] of Object.entries(corners)) {
      for (const request of requests) {
        const { query, prefix, offset = 0 } = request;
        const note = `${query} on ${corpus}`;
        slowest.note(corner, 'HTTP', await milliseconds(() => api.search(request)), note);
        const flags = ['--offset', `${offset}`, ...(prefix ? ['--prefix'] : [])];
        const { seconds } = await bench.dowser(data, 'search', ...flags, '--', query);
        slowest.note(corner, 'command', seconds * 1000, note);
      }
    }
  } finally {
    await stop();
  }
}

function writeHugeDocument(bench: Bench): string {
  const lines = readFileSync(bench.passages, 'utf8').split('\n').filter(Boolean);
  let text = '';
  for (let at = 0; text.length < HUGE_CHARACTERS; at++) {
    // Every third passage, to reach past the dictionary into the manuals.
    text += JSON.parse(lines[(at * 3) % lines.length]).text + (at % PASSAGES_A_PAGE === 0 ? '\f' : '\n\n');
  }
  const file = join(bench.scratch('huge'), 'huge.txt');
  writeFileSync(file, text);
  return file;
}
