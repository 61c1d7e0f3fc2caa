// Documents that kill the whole process.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { page, serve } from '../../crawl/testing/server.ts';
import { changedAt } from '../../folders/walk.ts';
import { startResident } from '../testing/processes.ts';
import { extractor, filesBelow, sandbox } from '../testing/sandbox.ts';
import { CrashJournal, openJournal, riskOf } from './crash-journal.ts';

/** For up to seven processes, one after another, on a busy machine. */
const MANY_STARTS = { timeout: 180_000 };

/** Leaves what the first source's process does when it dies with these jobs in hand. */
async function dieReading(box, jobs, times = 1) {
  // A writer marks the data folder as Dowser's.
  const { update, close } = await box.open();
  await update();
  await close();
  for (let death = 0; death < times; death++) {
    const journal = new CrashJournal(box.data);
    journal.arm();
    for (const job of jobs) openJournal(journal.nextPath())(riskOf(job, 1));
  }
}

function fileJob(box, name) {
  const path = box.path(name);
  return { kind: 'file', path, size: readFileSync(path).length, changed: changedAt(path) };
}

test.for([['bad.txt'], ['bad.txt', 'worse.txt']])(
  'each is named and skipped after three deaths, folder %$',
  MANY_STARTS,
  async (bad) => {
    const box = sandbox({ 'a.txt': 'heron', 'c.txt': 'heron' });
    for (const name of bad) box.write({ [name]: 'KILL' });
    const expected = [...Array(3 * bad.length).fill('died'), 'settled'];
    const outcomes = [];
    while (outcomes.at(-1) !== 'settled' && outcomes.length < expected.length)
      outcomes.push(await startResident(box).outcome);
    expect(outcomes).toEqual(expected);
    const { find, source } = await box.open('reader');
    expect(await find('heron')).toEqual(['a.txt', 'c.txt']);
    expect((await source()).problems).toMatchObject(bad.map((name) => ({ location: box.path(name) })));
  },
);

test('a skipped file is read again when it changes, or is retried', async () => {
  const box = sandbox({ 'early.txt': 'old', 'late.txt': 'old', 'same.txt': 'heron' });
  const jobs = ['early.txt', 'late.txt', 'same.txt'].map((name) => fileJob(box, name));
  await dieReading(box, jobs, 3);
  box.write({ 'early.txt': 'early heron' });
  const { add, update, find } = await box.open();
  await add();
  expect([await find('heron OR old'), await find('same')]).toEqual([['early.txt'], ['same.txt']]);
  box.write({ 'late.txt': 'late heron' });
  await update();
  expect(await find('heron')).toEqual(['early.txt', 'late.txt']);
  await update({ retry: true });
  expect(await find('heron')).toEqual(['early.txt', 'late.txt', 'same.txt']);
});

test('one that changes between deaths is skipped after five', async () => {
  const box = sandbox({ 'four.txt': 'old', 'five.txt': 'old' });
  await dieReading(box, [fileJob(box, 'four.txt'), fileJob(box, 'five.txt')], 4);
  await dieReading(box, [fileJob(box, 'five.txt')]);
  box.write({ 'four.txt': 'heron', 'five.txt': 'heron' });
  const { add, find } = await box.open();
  await add();
  expect(await find('heron')).toEqual(['four.txt']);
});

test('a skipped page is not read at the next crawl either', async () => {
  const box = sandbox();
  const html = page('heron');
  const site = await serve({ '/': page('home', 'bad'), '/bad': html });
  const url = `${site.origin}/bad`;
  await dieReading(box, [{ kind: 'page', page: { url, bytes: Buffer.from(html) } }], 3);
  const { add, update, find, source } = await box.open();
  await add(site.origin);
  await update();
  expect([await find('heron'), (await source()).problems]).toMatchObject([[], [{ location: url }]]);
  await update({ retry: true });
  expect(await find('heron')).toHaveLength(1);
});

test('those that were in hand together are read one at a time, however many workers there are', async () => {
  const box = sandbox();
  const names = ['a.txt', 'b.txt', 'c.txt'];
  for (const name of names) box.write({ [name]: `ALONE ${join(box.top, 'turn')} heron` });
  const jobs = names.map((name) => fileJob(box, name));
  await dieReading(box, jobs);
  const { add, find } = await box.open('command', { extractor, workers: 4 });
  await add();
  expect(await find('heron')).toEqual(names);
});

test('no name stays behind when the source is removed', async () => {
  const box = sandbox({ 'zzyzxqwvk.txt': 'KILL' });
  expect(await startResident(box).outcome).toBe('died');
  const { api, close } = await box.open();
  await api.removeSource({ source: 1 });
  await close();
  expect(filesBelow(box.data).filter((path) => readFileSync(path).includes('zzyzxqwvk'))).toEqual([]);
});

test("a worker's journal keeps nothing of a name once it has moved on", () => {
  const path = join(sandbox().top, 'journal');
  const note = openJournal(path);
  for (const subject of ['/a/long/zzyzxqwvk.txt', '/b']) note({ subject, version: '1' });
  note();
  expect(readFileSync(path, 'utf8').replaceAll('\0', '')).toBe('');
});
