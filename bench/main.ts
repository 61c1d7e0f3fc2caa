// `npm run bench`: runs the suites and prints one table. Exits with 1 if a suite fails or a row falls short.
import { randomInt } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { Bench } from './harness/bench.ts';
import { chart } from './harness/chart.ts';
import { corpusCache } from './harness/corpora.ts';
import { filesUnder } from './harness/files.ts';
import { type Row, Skipped, type Suite } from './harness/suite.ts';
import { cells, fallsShort, table } from './harness/table.ts';

const SUFFIX = '.suite.ts';
/** These go first, so that Dowser builds each index right beside its peer, and not earlier for another suite. */
const TIMING_BUILDS = ['indexing', 'folders'];
const suites = new Map(
  filesUnder(import.meta.dirname)
    .filter((file) => file.endsWith(SUFFIX))
    .map((file) => [basename(file, SUFFIX), file]),
);

const command = new Command('npm run bench --')
  .description('Measures Dowser beside its peers. DOWSER_BENCH names the folder that keeps the corpora.')
  .addArgument(new Argument('[suite...]', 'default: all').choices([...suites.keys()]))
  .option('--seed <number>', 'draw the same queries as an earlier run (default: fresh ones)', Number)
  .option('--keep <folder>', 'keep the indexes here, and reuse those already there with their recorded build times')
  .option('--json <file>', 'also write the rows as JSON')
  .option('--chart <file>', 'also draw the ratios as SVG')
  .parse();
const { seed = randomInt(1e6), ...files } = command.opts<{
  seed?: number;
  keep?: string;
  json?: string;
  chart?: string;
}>();
const { keep, json } = files;

// Loading extra certificates would slow every start of Node, and so flatter the rows that are measured against one.
delete process.env.NODE_EXTRA_CA_CERTS;

const cache = corpusCache();
const work = keep ? resolve(keep) : mkdtempSync(join(cache, 'run-'));
mkdirSync(work, { recursive: true });
if (!keep) process.on('exit', () => rmSync(work, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

const bench = new Bench(cache, work, seed);
const rows: Row[] = [];
const remarks: string[] = [];
for (const name of command.args.length > 0 ? command.args : new Set([...TIMING_BUILDS, ...suites.keys()])) {
  const start = performance.now();
  try {
    const suite: Suite = (await import(suites.get(name) as string)).default;
    for await (const row of await suite(bench)) {
      rows.push(row);
      console.error(`  ${cells(row).filter(Boolean).join('; ')}`);
    }
  } catch (error) {
    if (error instanceof Skipped) remarks.push(`Skipped ${name}: ${error.message}`);
    else {
      console.error(error);
      remarks.push(`Failed ${name}: ${(error as Error).message.split('\n')[0]}`);
      process.exitCode = 1;
    }
  }
  console.error(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
}

const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log([table(rows), `${hardware}; Node ${process.versions.node}; seed ${seed}`, ...remarks].join('\n\n'));
if (json) writeFileSync(json, JSON.stringify({ hardware, seed, rows }, null, 2));
if (files.chart) writeFileSync(files.chart, chart(rows));
if (rows.some(fallsShort)) process.exitCode = 1;
