// Inputs past a stated limit, each under the system's cap on memory and processor time. Passing a cap fails the suite.
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createDeflate, gzipSync } from 'node:zlib';
import { type Bench, DOWSER } from '../../harness/bench.ts';
import { need, run } from '../../harness/processes.ts';
import type { Row } from '../../harness/suite.ts';
import { costOf, withSite } from './inputs.ts';

const MEGABYTE = 2 ** 20;
const BLANKS = Buffer.alloc(MEGABYTE, ' ');

function* blanks(megabytes: number): Iterable<Buffer> {
  for (let count = 0; count < megabytes; count++) yield BLANKS;
}

/** A PDF whose one page unpacks to this much. */
async function swellingPdf(megabytes: number): Promise<Buffer> {
  const content = await buffer(Readable.from(blanks(megabytes)).pipe(createDeflate({ level: 1 })));
  const head = `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 400 200] /Contents 4 0 R>> endobj
4 0 obj <</Length ${content.length} /Filter /FlateDecode>> stream\n`;
  return Buffer.concat([Buffer.from(head), content, Buffer.from('\nendstream endobj\ntrailer <</Root 1 0 R>>')]);
}

export default async function* refusalsSuite(bench: Bench): AsyncIterable<Row> {
  need('prlimit', 'util-linux');

  async function refusal(what: string, args: string[], reason: RegExp, capMb = 1024, capSeconds = 5): Promise<Row> {
    const data = bench.scratch('refusal-data');
    const caps = [`--data=${capMb * MEGABYTE}`, `--cpu=${capSeconds}`];
    // Some refusals go to standard error.
    const command = ['-c', 'exec "$@" 2>&1', 'sh', 'prlimit', ...caps, process.execPath, DOWSER, ...args];
    const { cpuSeconds, peakMb, stdout } = await costOf(() =>
      run('sh', command, { env: { DOWSER_DATA: data }, allow: [0, 1, 2] }),
    );
    const said = stdout + (await bench.dowser(data, 'problems')).stdout;
    if (!reason.test(said)) throw new Error(`${what} was not refused for its size: ${said.slice(0, 500)}`);
    const note = `${Math.round(peakMb)} MB at the peak, under a cap of ${capMb}`;
    return {
      work: `Processor time to refuse ${what}`,
      unit: 's',
      dowser: cpuSeconds,
      must: { atMost: capSeconds },
      note,
    };
  }

  /** The arguments that add a file with this content, padded with a hole to `megabytes`. */
  function adding(name: string, content: string | Buffer, megabytes?: number): string[] {
    const path = join(bench.scratch('refused'), name);
    writeFileSync(path, content);
    if (megabytes) truncateSync(path, megabytes * MEGABYTE);
    return ['add', path];
  }

  yield await refusal('a query of 100,000 characters', ['search', 'word '.repeat(20_000)], /at most/);
  yield await refusal('a text of 2.5 GB', adding('a.txt', 'word '.repeat(MEGABYTE), 2500), /limit of 250 MB/);
  yield await refusal('a PDF of 10 GB', adding('a.pdf', '%PDF-1.4\n', 10_240), /limit of 1 GB/);
  const line = [...adding('a.jsonl', `{"text":"${'word '.repeat(MEGABYTE)}`, 500), '--records'];
  yield await refusal('a record of 500 MB', line, /limit of 250 MB/);
  const packed = Buffer.concat(Array(10_240).fill(gzipSync(BLANKS)));
  yield await refusal('a gzip file that unpacks to 10 GB', adding('a.txt.gz', packed), /limit|unpacks/);
  yield await refusal('XML a million levels deep', adding('a.xml', '<a>'.repeat(1e6)), /levels|deep/);
  const pdf = adding('a.pdf', await swellingPdf(3000));
  yield await refusal('a PDF page that unpacks to 3 GB', pdf, /memory|damaged/, 3072, 30);
  yield await withSite(
    (request, response) => {
      if (request.url === '/endless') Readable.from(blanks(Number.POSITIVE_INFINITY)).pipe(response);
      else response.end('<a href="/endless">more</a>');
    },
    (url) => refusal('a page without end', ['add', url], /larger than 32 MB/),
  );
  bench.scratch('refused');
}
