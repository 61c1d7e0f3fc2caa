import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { eventually, sandbox } from '../testing/sandbox.ts';

const SEEDS = process.env.CHURN_SEEDS?.split(',').map(Number) ?? [1];

test.each(SEEDS)('after random saves, moves and deletions, the index matches the disk (seed %i)', async (seed) => {
  let state = seed * 7919;
  const pick = (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
  const place = () =>
    join(pick(['one', 'two']), ...Array.from({ length: pick([1, 2, 3]) }, () => pick(['a', 'b', 'c'])));
  const box = sandbox({ 'one/': '', 'two/': '' });
  const { add, api, text } = await box.open('resident', { workers: 2 });
  await add(box.path('one'));
  await add(box.path('two'));

  const save = (step) => box.write({ [place()]: `edition ${step}` });
  const move = () => {
    const to = box.path(place());
    mkdirSync(dirname(to), { recursive: true });
    renameSync(box.path(place()), to);
  };
  const remove = () => rmSync(box.path(place()), { recursive: true });
  for (let step = 0; step < 200; step++) {
    try {
      pick([save, save, move, move, move, remove])(step);
    } catch (error) {
      // Many steps are impossible, such as saving below a file.
      if (!error.syscall) throw error;
    }
    await sleep(pick([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 130]));
  }

  const onDisk = () =>
    ['one', 'two']
      .flatMap((root) => readdirSync(box.path(root), { recursive: true }).map((name) => box.path(join(root, name))))
      .map((path) => [path, statSync(path).isFile() ? readFileSync(path, 'utf8') : '']);
  const indexed = async () => {
    const { hits } = await api.search({ query: 'size:>=0', limit: 1000, bare: true, rank: 'bm25' });
    return (await Promise.all(hits.map(async ({ location }) => [location, (await text(location))[0].text]))).sort();
  };
  await eventually(indexed).toEqual(onDisk().sort());

  // Every folder has to be watched still, under its present name.
  const folders = onDisk().filter(([, content]) => content === '');
  for (const [folder] of folders) writeFileSync(join(folder, 'last'), 'last');
  await eventually(indexed).toEqual(onDisk().sort());
});
