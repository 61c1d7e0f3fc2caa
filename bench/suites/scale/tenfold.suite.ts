// Inputs ten times their usual size, by processor time and peak memory.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../../harness/bench.ts';
import type { Row } from '../../harness/suite.ts';
import { type Cost, costOf, Prose, withSite } from './inputs.ts';

const TIMES = 10;
const QUERIES = 20;

async function* compare(what: string, usual: number, measure: (size: number) => Promise<Cost>): AsyncIterable<Row> {
  const small = await measure(usual);
  const large = await measure(usual * TIMES);
  const work = `${(usual * TIMES).toLocaleString('en')} ${what}`;
  const name = `${TIMES} × a tenth of it`;
  const must = { within: 1.2 };
  const row = (title: string, unit: string, key: 'cpuSeconds' | 'peakMb'): Row => ({
    work: `${title}, ${work}`,
    unit,
    dowser: large[key],
    peer: { name, value: small[key] * TIMES },
    must,
  });
  yield row('Processor time', 's', 'cpuSeconds');
  yield row('Peak private memory', 'MB', 'peakMb');
}

export default async function* tenfoldSuite(bench: Bench): AsyncIterable<Row> {
  const prose = new Prose(bench);
  let data = '';

  /** Throws unless the word `zzlast`, which ends each input, was indexed. */
  async function add(target: string, ...flags: string[]): Promise<Cost> {
    data = bench.scratch('tenfold-data');
    const cost = await costOf(() => bench.dowser(data, 'add', target, ...flags));
    if ((await bench.matches(data, 'zzlast')) === 0) throw new Error(`The end of ${target} was not indexed.`);
    return cost;
  }

  function addFile(name: string, content: string): Promise<Cost> {
    const path = join(bench.scratch('tenfold'), name);
    writeFileSync(path, `${content} zzlast`);
    return add(path);
  }

  yield* compare('MB in one text file', 10, (size) => addFile('long.txt', prose.text(size * 1e6)));
  yield* compare('MB in one line of HTML', 5, (size) =>
    addFile(
      'long.html',
      prose.text(size * 1e6).replace(/[<&]|(\n)/g, (_, end) => (end ? '</p><p>' : ' ')),
    ),
  );

  yield* compare('links on a page', 10_000, (count) => {
    const links = Array.from(
      { length: count },
      (_, at) => `<a href="/page-${at}">${prose.text(1).slice(0, 20).replaceAll('<', ' ')}</a>`,
    );
    return withSite(
      (request, response) => response.end(request.url === '/' ? `${links.join('\n')} zzlast` : `Page ${request.url}`),
      (url) => add(url, '--max-pages', '20'),
    );
  });

  yield* compare('files in one folder', 10_000, (count) => {
    const folder = bench.scratch('tenfold');
    for (let at = 1; at <= count; at++)
      writeFileSync(join(folder, `${at}.txt`), at < count ? prose.text(500) : 'zzlast');
    return add(folder);
  });

  // These search the folder above.
  const spellings = {
    'words in a query': (words: string[]) => words.join(' '),
    'words joined by OR': (words: string[]) => words.join(' OR '),
    'words in a phrase': (words: string[]) => `"${words.join(' ')}"`,
  };
  for (const [what, spell] of Object.entries(spellings)) {
    yield* compare(what, 150, (count) => {
      const file = join(bench.scratch('queries'), 'queries.txt');
      writeFileSync(file, Array.from({ length: QUERIES }, () => spell(prose.words(count))).join('\n'));
      return costOf(() => bench.dowser(data, 'search', '--queries', file, '--json'));
    });
  }
  bench.scratch('tenfold');
}
