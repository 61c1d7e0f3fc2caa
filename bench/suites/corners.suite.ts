// The searches most likely to be slow. Each is asked once, as a user would, and the row gives the slowest.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { needElectron } from '../app/window.ts';
import { type Bench, readIntoCache } from '../harness/bench.ts';
import { type Ask, INTERFACES } from '../harness/interfaces.ts';
import type { Row } from '../harness/suite.ts';

const HUGE_CHARACTERS = 50e6;
const PASSAGES_A_PAGE = 20;

/** A wait under a tenth of a second goes unnoticed. A command also has to start. */
const LIMITS = {
  window: { must: { atMost: 500 }, aim: { atMost: 100 } },
  HTTP: { must: { atMost: 500 }, aim: { atMost: 100 } },
  command: { must: { atMost: 1000 }, aim: { atMost: 300 } },
};

type Corners = Record<string, Ask[]>;

const asking = (queries: string[], rest: Partial<Ask> = {}): Ask[] => queries.map((query) => ({ query, ...rest }));

const CORNERS: Corners = {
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
  needElectron();
  const slowest = new Slowest();
  async function askAll(data: string, corpus: string, corners: Corners): Promise<void> {
    await readIntoCache(data);
    for (const way of ['window', 'HTTP', 'command'] as const) {
      await INTERFACES[way](bench, data, async (time) => {
        for (const [corner, asks] of Object.entries(corners)) {
          for (const ask of asks) slowest.note(corner, way, await time(ask), `${ask.query} on ${corpus}`);
        }
      });
    }
  }
  for (const name of ['passages', 'code'] as const) await askAll(await bench.copyOfIndexed(name), name, CORNERS);

  const huge = writeHugeDocument(bench);
  const data = bench.scratch('huge-data');
  await bench.dowser(data, 'add', huge);
  const asks = [...asking(['the', '"of the"', 'kernel memory water']), ...asking(['s'], { prefix: true })];
  await askAll(data, 'one 50 MB text', {
    'snippets of a huge document': asks,
    'previews of a huge document': asks.map((ask) => ({ ...ask, previewOf: huge })),
  });
  return slowest.rows;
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
