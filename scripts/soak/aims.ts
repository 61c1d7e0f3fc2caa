// When the soak script kills. Merging and compacting are too brief for a kill by the clock to be sure of meeting
// them, so most kills wait for a sign of the work that they aim at.
import { mkdirSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import type { World } from './world.ts';

/** A cue is given the function that kills, and gives the function that calls it off. */
export type Cue = (kill: () => void) => () => void;

export type Aimed = [args: string[], cue: Cue];

export function afterDelay(milliseconds: number): Cue {
  return (kill) => {
    const timer = setTimeout(kill, milliseconds);
    return () => clearTimeout(timer);
  };
}

/** Gives a listener that kills within a few milliseconds of one of its first `most` calls. */
function countdown(world: World, most: number): (kill: () => void) => void {
  let left = 1 + Math.floor(world.random() * most);
  const delay = 4 * world.random();
  return (kill) => --left === 0 && setTimeout(kill, delay);
}

/** Hears of writes to the store's `present` file, or to a `new` one. */
function atWrite(world: World, data: string, which: 'present' | 'new', most: number): Cue {
  const count = countdown(world, most);
  return (kill) => {
    const index = join(data, 'index');
    mkdirSync(index, { recursive: true });
    const present = readdirSync(index);
    const watcher = watch(index, (_event, name) => {
      if (name?.endsWith('.mdb') && present.includes(name) === (which === 'present')) count(kill);
    });
    return () => watcher.close();
  };
}

function atRequest(world: World): Cue {
  const count = countdown(world, world.size / 4);
  return (kill) => {
    world.onRequest = () => count(kill);
    return () => {
      world.onRequest = undefined;
    };
  };
}

/** Each gives a command and the cue that kills it. `compact` reads no source, so what it writes first is a merge. */
export function aims(world: World, data: string, moment: () => number): Record<string, () => Aimed> {
  const addition = ['add', world.folder, world.site];
  return {
    creating: () => [addition, atWrite(world, data, 'new', 3)],
    indexing: () => [
      ['update', world.pick([world.folder, world.folder, world.records])],
      atWrite(world, data, 'present', 6),
    ],
    merging: () => [['compact'], atWrite(world, data, 'present', 3)],
    crawling: () => [['update'], atRequest(world)],
    compacting: () => [['compact'], atWrite(world, data, 'new', 6)],
    'any moment': () => [world.pick([['update'], ['update'], ['compact'], addition]), afterDelay(moment())],
    watching: () => [['watch'], afterDelay(2 * moment())],
  };
}
