// Kills Dowser at random moments of indexing, crawling, merging and compacting, and checks after each kill that the
// store is sound and has lost nothing. At the end it compares the results with those of an undisturbed run.
//   npm run soak -- [KILLS] [SEED]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { SearchResult } from '../../core/api/search.ts';
import { afterDelay, aims, type Cue } from './aims.ts';
import { World } from './world.ts';

const PROGRAM = fileURLToPath(new URL('../../dist/dowser.js', import.meta.url));

interface Run {
  out: string;
  killed: boolean;
  milliseconds: number;
}

interface SoakOptions {
  kills: number;
  seed: number;
  /** How many files the folder has. */
  size?: number;
  report?(line: string): void;
}

/** Runs a command. Unless `cue` kills it first, it has to succeed. */
async function dowser(data: string, args: string[], cue?: Cue): Promise<Run> {
  const started = performance.now();
  const child = spawn(process.execPath, [PROGRAM, '--data', data, ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
  const callOff = cue?.(() => child.kill('SIGKILL'));
  const [out, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  callOff?.();
  const killed = child.killed && code !== 0;
  assert.ok(killed || code === 0, `dowser ${args.join(' ')} failed with ${code ?? child.signalCode}: ${errors}${out}`);
  assert.doesNotMatch(errors, /damaged/);
  return { out, killed, milliseconds: performance.now() - started };
}

async function search(data: string, ...args: string[]): Promise<SearchResult> {
  return JSON.parse((await dowser(data, ['search', ...args, '--json', '--rank', 'bm25', '--limit', '10000'])).out);
}

/** The version of each document that a search finds, by location. */
async function versions(data: string): Promise<Map<string, number>> {
  const { hits } = await search(data, 'edition');
  const found = new Map(
    hits.map(({ location, snippet }) => [location, Number(/edition (\d+)/.exec(snippet?.text ?? '')?.[1])]),
  );
  assert.equal(found.size, hits.length, 'A document is in the index twice.');
  return found;
}

/** Compacted first, since deleted documents count towards scores until they are merged away. */
async function results(data: string, query: string): Promise<object> {
  await dowser(data, ['compact']);
  const { hits, total } = await search(data, query, '--match', 'any');
  return { total, hits: hits.map(({ location, title, snippet }) => [location, title, snippet?.text]).sort() };
}

export async function soak({
  kills,
  seed,
  size = 400,
  report = () => {},
}: SoakOptions): Promise<{ documents: number; tally: Record<string, number> }> {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'dowser-soak-')));
  const data = join(top, 'data');
  const world = await World.create(top, seed, size);
  const additions = [
    ['add', world.folder, world.site],
    ['add', world.records, '--records'],
  ];
  try {
    const timing = join(top, 'timing');
    const startUp = (await dowser(timing, ['status'])).milliseconds;
    const whole = (await dowser(timing, additions[0])).milliseconds;
    const moment = () => 0.7 * startUp + 1.2 * whole * world.random();
    const { creating, ...later } = aims(world, data, moment);
    const tally = Object.fromEntries(Object.keys(later).map((aim) => [aim, 0]));

    await dowser(data, ...creating());
    await dowser(data, ['check']);
    for (const args of additions) await dowser(data, args);
    let promised = world.versions();

    for (let done = 0, round = 0; done < kills; round++) {
      world.change();
      const aim = Object.keys(later)[round % Object.keys(later).length];
      const commands = [later[aim]()];
      // Now and then a second command races the first for the lock.
      if (['any moment', 'watching'].includes(aim) && world.random() < 0.5)
        commands.push([['update'], afterDelay(moment())]);
      const runs = await Promise.all(commands.map(([args, cue]) => dowser(data, args, cue)));
      const dead = runs.filter(({ killed }) => killed).length;
      done += dead;
      tally[aim] += dead;
      for (const [at, [[command, only = '']]] of commands.entries()) {
        if (runs[at].killed || command !== 'update') continue;
        for (const [location, version] of world.versions())
          if (location.startsWith(only) && !location.startsWith(world.site)) promised.set(location, version);
      }

      const [found] = await Promise.all([versions(data), dowser(data, ['check'])]);
      const current = world.versions();
      for (const [location, version] of promised) {
        if (world.everRemoved.has(location)) continue;
        const edition = found.get(location) ?? 0;
        assert.ok(edition >= version, `${location} was lost: edition ${edition} < ${version}`);
        assert.ok(edition <= (current.get(location) ?? 0), `${location} has another document's text`);
      }
      // Whatever a search has once shown has to stay, too.
      promised = found;
      report(`${done} kills; ${aim}: ${commands[0][0][0]} ${runs[0].killed ? 'was killed' : 'finished'}`);
    }

    // The first may only finish a crawl that was cut short, without going back to the pages that it had seen.
    await dowser(data, ['update']);
    await dowser(data, ['update']);
    assert.deepEqual(await versions(data), world.versions());
    const fresh = join(top, 'fresh');
    for (const args of additions) await dowser(fresh, args);
    const query = [world.word(), world.word(), 'part'].join(' ');
    assert.deepEqual(await results(data, query), await results(fresh, query));
    return { documents: world.versions().size, tally };
  } finally {
    world.close();
    rmSync(top, { recursive: true, force: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [kills = 200, seed = Date.now() % 1_000_000] = process.argv.slice(2).map(Number);
  console.log(`Seed ${seed}`);
  const { documents, tally } = await soak({ kills, seed, report: console.log });
  console.table(tally);
  assert.ok(kills < 50 || Object.values(tally).every((count) => count > 0), 'Some kind of work was never killed.');
  console.log(`Survived ${kills} kills. All ${documents} documents match those of an undisturbed run.`);
}
