// A disk that is really full: a small tmpfs that only this test's own processes can see.
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, sandbox } from './testing/sandbox.ts';

const MEGABYTE = 2 ** 20;
const PRIVATELY = ['--map-root-user', '--mount'];
const MOUNT = 'mount -t tmpfs -o size=16m none "$0"';

/** Punctuation, which is quick to index and takes at least this many bytes in the store. */
function noise(name, bytes) {
  const random = createHash('shake256', { outputLength: 2 * bytes })
    .update(name)
    .digest();
  return random.map((byte) => 0x20 + (byte % 16)).toString();
}

/** A sandbox whose data folder is on a small disk. */
async function onSmallDisk(files, skip) {
  // Resolving a path through /proc leads to the folders under the mount, so they have to exist.
  const box = sandbox({ ...files, 'disk/data/index/': '' });
  const mount = box.path('disk');
  skip(spawnSync('unshare', [...PRIVATELY, 'sh', '-c', MOUNT, mount]).status !== 0, 'This system lends no small disk.');
  const holder = spawn('unshare', [...PRIVATELY, 'sh', '-c', `${MOUNT} && echo && exec cat`, mount]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, 'data');
  const disk = `/proc/${holder.pid}/root${mount}`;
  box.data = join(disk, 'data');
  const free = () => statfsSync(disk).bavail * statfsSync(disk).bsize;
  const fill = (left = 0) => appendFileSync(join(disk, 'filler'), Buffer.alloc(free() - left));
  return { box, free, fill };
}

async function withTwoSources(keptBytes, skip) {
  const files = {
    'kept/a.txt': `${'heron '.repeat(100)}${noise('a', keptBytes)}`,
    'kept/gone.txt': '',
    'large/b.txt': `heron ${noise('b', 2 * MEGABYTE)}`,
  };
  const small = await onSmallDisk(files, skip);
  const { add, close } = await small.box.open();
  await add(small.box.path('kept'));
  // A deleted document, so that clearing the disk has a segment to rewrite.
  rmSync(small.box.path('kept/gone.txt'));
  await add(small.box.path('kept'));
  await add(small.box.path('large'));
  await close();
  return small;
}

test.for(['command', 'resident'])('on a full disk a %s searches, and removes a source', async (role, { skip }) => {
  const { box, free, fill } = await withTwoSources(1000, skip);
  box.write({ 'kept/new.txt': 'egret' });
  fill();
  const { api, find, update } = await box.open(role, { reserveBytes: 256 * MEGABYTE });
  await expect(update()).rejects.toThrow(/nearly full/);
  expect(await find('heron')).toEqual(['kept/a.txt', 'large/b.txt']);

  await api.removeSource({ source: 2 });
  expect([await find('heron'), await api.check()]).toEqual([['kept/a.txt'], []]);
  // The worker that merged holds the old file for a moment longer.
  await eventually(free).toBeGreaterThan(1.5 * MEGABYTE);
});

test('with no room to copy what is left, the source still goes, and a rebuild frees the disk', async ({ skip }) => {
  const { box, free, fill } = await withTwoSources(1.25 * MEGABYTE, skip);
  fill();
  const { api, find } = await box.open();
  await expect(api.removeSource({ source: 2 })).rejects.toThrow(/cannot be cleared .* --rebuild/);
  expect([await find('heron'), (await api.status()).sources.length]).toEqual([['kept/a.txt'], 1]);

  await api.rebuild();
  await api.settled({});
  expect(await find('heron')).toEqual(['kept/a.txt']);
  expect(free()).toBeGreaterThan(MEGABYTE);
});

test('a disk that fills up in the middle of a write gets the same message, and loses nothing', async ({ skip }) => {
  const { box, fill } = await onSmallDisk({ 'docs/a.txt': 'heron' }, skip);
  // No room is asked for, as if another program took it between the check and the write.
  const { add, api, find, update } = await box.open('command', { reserveBytes: Number.NEGATIVE_INFINITY });
  await add(box.path('docs'));
  box.write({ 'docs/b.txt': `heron ${noise('b', MEGABYTE)}` });
  fill(25 * 4096);
  await expect(update()).rejects.toThrow(/nearly full/);
  expect([await find('heron'), await api.check()]).toEqual([['docs/a.txt'], []]);
});
