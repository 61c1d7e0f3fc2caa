import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { spoilLeaves } from '../core/engine/testing/spoil.ts';
import { expect, test } from './harness.ts';

function noteReading({ data }, subject) {
  mkdirSync(join(data, 'reading'), { recursive: true });
  writeFileSync(join(data, 'reading', 'a worker'), `version ${subject}`);
}

test("garbage in LMDB's own pages, which kills the engine at each start, ends in a rebuild", async ({ dowser }) => {
  await dowser.cli('add', dowser.folder('notes', { 'a.txt': 'kookaburra' }));
  spoilLeaves(dowser.data);
  // As a power cut leaves it. It says nothing of the deaths to come.
  noteReading(dowser, 'a.txt');
  await dowser.start();
  const answer = (method, input) => dowser.call(method, input).catch(() => ({}));
  await expect.poll(async () => (await answer('search', { query: 'kookaburra' })).total, { timeout: 60_000 }).toBe(1);
  expect((await answer('status')).message).toMatch(/damaged/);
  expect(existsSync(join(dowser.data, 'index-damaged'))).toBe(true);
  expect(readFileSync(join(dowser.data, 'logs', 'app.log'), 'utf8')).toContain("engine's process ended");
});

test('files that kill the engine, one after another, do not cost the index', async ({ dowser }) => {
  test.skip(process.platform === 'win32', 'Windows has no signal that passes for a memory fault.');
  await dowser.cli('add', dowser.folder('notes', { 'a.txt': 'kookaburra' }));
  await dowser.start();
  const log = join(dowser.data, 'logs', 'app.log');
  const deaths = () => existsSync(log) && readFileSync(log, 'utf8').split('process ended').length - 1;
  for (const [index, name] of ['b.pdf', 'c.pdf', 'b.pdf', 'c.pdf'].entries()) {
    await dowser.call('settled', {});
    noteReading(dowser, name);
    await dowser.killEngine('SIGABRT');
    await expect.poll(deaths).toBe(index + 1);
  }
  expect((await dowser.call('search', { query: 'kookaburra' })).total).toBe(1);
  expect(existsSync(join(dowser.data, 'index-damaged'))).toBe(false);
});

test('no page can start a download', async ({ dowser }) => {
  await dowser.start();
  const refused = await dowser.app.evaluate(
    ({ session }) =>
      new Promise((done) => {
        const other = session.fromPartition('any');
        other.once('will-download', (event, item) => {
          done(event.defaultPrevented);
          if (!event.defaultPrevented) item.cancel();
        });
        other.downloadURL('data:application/octet-stream,bytes');
      }),
  );
  expect(refused).toBe(true);
});

test("no site is shown one of the user's certificates", async ({ dowser }) => {
  await dowser.start();
  const answers = await dowser.app.evaluate(({ app, webContents }) => {
    const answers = [];
    const event = { preventDefault: () => answers.push('not the default') };
    app.emit('select-client-certificate', event, webContents.getAllWebContents()[0], 'localhost:443', [{}], (chosen) =>
      answers.push(chosen ?? 'none'),
    );
    return answers;
  });
  expect(answers).toEqual(['not the default', 'none']);
});
