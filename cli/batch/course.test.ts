// The expected outputs of the University of San Francisco's CS 272, read in place when they are beside the project.
// By default a sample runs; DOWSER_ALL_CASES=1 runs each case with and without threads, which takes some minutes.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { folderWith, type Reply, site, user } from '../testing/command.ts';

const SET = resolve(process.env.DOWSER_SHARED ?? join(import.meta.dirname, '../../../shared'), 'sets/usf');
const PUBLISHED = 'https://usf-cs272-spring2024.github.io/project-web';
const SAMPLE_EVERY = 16;

const present = existsSync(SET);
const cases = present ? JSON.parse(readFileSync(join(SET, 'cases.json'), 'utf8')) : [];
const runs = cases
  .flatMap((one) => [one, { ...one, name: `${one.name} with threads`, args: [...one.args, '-threads', '3'] }])
  .filter((_, at) => process.env.DOWSER_ALL_CASES || at % (2 * SAMPLE_EVERY - 1) === 0);

function page(address: string): Reply | undefined {
  const { pathname } = new URL(address, 'http://localhost');
  const path = join(SET, 'web', decodeURIComponent(pathname), pathname.endsWith('/') ? 'index.html' : '');
  if (!existsSync(path)) return undefined;
  if (statSync(path).isDirectory()) return { status: 301, headers: { location: `${pathname}/` } };
  return { headers: { 'content-type': /\.html?$/i.test(path) ? 'text/html' : 'text/plain' }, body: readFileSync(path) };
}

describe('the course cases', () => {
  const dowser = user({ cwd: SET });
  const output = folderWith();
  let base: string;
  beforeAll(async () => {
    base = await site(page);
  });

  if (!present) it.skip(`skipped: ${SET} is absent`);
  it.for(runs)('$name', async ({ name, args, outputFlag, expected }) => {
    const file = join(output, name);
    await dowser.ok('batch', ...args.map((word) => word.replace(PUBLISHED, base)), outputFlag, file);
    const stored = readFileSync(join(SET, expected));
    const wanted = (expected.endsWith('.gz') ? gunzipSync(stored) : stored).toString().replaceAll(PUBLISHED, base);
    const [ours, theirs] = [readFileSync(file, 'utf8'), wanted].map((text) => text.trimEnd().split('\n'));
    // A whole diff of megabytes would take minutes.
    const from = Math.max(0, theirs.findIndex((line, at) => line !== ours[at]) - 3);
    expect(ours.slice(from, from + 8)).toEqual(theirs.slice(from, from + 8));
    expect(ours.length).toBe(theirs.length);
  });
});
