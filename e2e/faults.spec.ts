import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './harness.ts';

const PAGE = { bytes: 4096, flagsAt: 18, bodyAt: 24, leaf: 2 };

test("garbage in LMDB's own pages, which kills the engine at each start, ends in a rebuild", async ({ dowser }) => {
  await dowser.cli('add', dowser.folder('notes', { 'a.txt': 'kookaburra' }));
  const index = join(dowser.data, 'index');
  const path = join(
    index,
    readdirSync(index).find((name) => name.endsWith('.mdb')),
  );
  const bytes = readFileSync(path);
  // Each leaf keeps its header, and its entries point past the end of the file.
  for (let at = 0; at < bytes.length; at += PAGE.bytes) {
    if (bytes[at + PAGE.flagsAt] === PAGE.leaf) bytes.fill(0xf0, at + PAGE.bodyAt, at + PAGE.bytes);
  }
  writeFileSync(path, bytes);

  await dowser.start();
  const answer = (method, input) => dowser.call(method, input).catch(() => ({}));
  await expect.poll(async () => (await answer('search', { query: 'kookaburra' })).total, { timeout: 60_000 }).toBe(1);
  expect((await answer('status')).message).toMatch(/damaged/);
  expect(existsSync(`${index}-damaged`)).toBe(true);
  expect(readFileSync(join(dowser.data, 'logs', 'app.log'), 'utf8')).toContain("engine's process ended");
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
