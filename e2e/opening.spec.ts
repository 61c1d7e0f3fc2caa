import { chmodSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from './harness.ts';

function mail(attachments) {
  const parts = Object.entries(attachments).map(
    ([name, text]) => `--b\nContent-Type: text/plain\nContent-Disposition: attachment; filename="${name}"\n\n${text}\n`,
  );
  return `From: a@example.com\nSubject: Files\nContent-Type: multipart/mixed; boundary=b\n\n${parts.join('')}--b--\n`;
}

function hands(dowser) {
  return {
    find: async (query) => (await dowser.call('search', { query, match: 'all' })).hits[0].location,
    /** Gives what the desktop was then asked to do. */
    async act(action, location) {
      await dowser.page.evaluate(([action, location]) => window.dowser[action](location), [action, location]);
      return (await dowser.outside()).at(-1);
    },
  };
}

test('files, folders and pages open, and programs are revealed instead', async ({ dowser }) => {
  const folder = dowser.folder('wow!', {
    'a #1.txt': 'note',
    'setup.exe': 'MZ',
    'run.sh': 'ls',
    tool: '#!/bin/sh',
    'app.asar': 'quoll',
  });
  const file = join(folder, 'a #1.txt');
  chmodSync(join(folder, 'tool'), 0o755);
  const site = await dowser.site({ '/': '<title>Home</title>welcome' });
  const { act, find } = hands(dowser);
  await dowser.start();
  await dowser.add(dowser.home);
  await dowser.add(site.url);

  expect(await act('open', file)).toEqual({ action: 'openPath', target: file });
  expect(await act('reveal', file)).toEqual({ action: 'showItemInFolder', target: file });
  expect(await act('startDrag', file)).toEqual({ action: 'startDrag', target: file });
  // Electron's own `fs` would take this one for a folder.
  const archive = await find('quoll');
  expect(await act('open', archive)).toEqual({ action: 'openPath', target: join(folder, 'app.asar') });
  expect(await act('open', folder)).toEqual({ action: 'openPath', target: folder });
  expect(await act('open', site.url)).toEqual({ action: 'openExternal', target: site.url });
  for (const name of ['setup.exe', 'run.sh', ...(process.platform === 'win32' ? [] : ['tool'])]) {
    expect(await act('open', join(folder, name))).toEqual({ action: 'showItemInFolder', target: join(folder, name) });
  }

  await dowser.call('setPaused', { paused: true });
  rmSync(file);
  await expect(act('open', file)).rejects.toThrow('no longer there');
});

test('a hit inside an archive or a message opens as a copy that goes when the app quits', async ({ dowser }) => {
  const folder = dowser.folder('mail', {
    'minutes.txt.gz': gzipSync('numbat minutes'),
    'message.eml': mail({ '../../budget.txt': 'dingo budget', 'prize.bat': 'echo bilby' }),
  });
  const { act, find } = hands(dowser);
  await dowser.start();
  await dowser.add(folder);

  const minutes = await act('open', await find('numbat'));
  expect([minutes.action, basename(minutes.target)]).toEqual(['openPath', 'minutes.txt']);
  expect(readFileSync(minutes.target, 'utf8')).toBe('numbat minutes');
  if (process.platform !== 'win32') expect(statSync(minutes.target).mode & 0o777).toBe(0o400);

  const budget = await act('startDrag', await find('dingo'));
  expect(budget.target.startsWith(join(dowser.data, 'desktop', 'opened', 'copy-'))).toBe(true);
  expect(readFileSync(budget.target, 'utf8')).toContain('dingo budget');
  const container = { action: 'showItemInFolder', target: join(folder, 'message.eml') };
  expect(await act('open', await find('bilby'))).toEqual(container);
  await act('open', await find('numbat'));
  expect(await act('reveal', await find('dingo'))).toEqual(container);

  await dowser.stop();
  expect([existsSync(minutes.target), existsSync(budget.target)]).toEqual([false, false]);
});

test("a record's address opens only when it is on the web", async ({ dowser }) => {
  const other = join(dowser.folder('private', { 'diary.txt': 'dear diary' }), 'diary.txt');
  const records = [
    { id: 1, text: 'emu', url: 'http://localhost/emu' },
    { id: 2, text: 'koala', url: other },
    { id: 3, text: 'possum', url: 'smb://localhost/share' },
  ];
  const folder = dowser.folder('data', { 'records.jsonl': records.map((one) => JSON.stringify(one)).join('\n') });
  const { act, find } = hands(dowser);
  await dowser.start();
  await dowser.call('addSource', { target: join(folder, 'records.jsonl'), as: 'records' });
  await dowser.call('settled', {});

  for (const word of ['emu', 'koala', 'possum']) await act('open', await find(word)).catch(() => {});
  const opened = (await dowser.outside()).filter(({ action }) => action !== 'showItemInFolder');
  expect(opened).toEqual([{ action: 'openExternal', target: 'http://localhost/emu' }]);
});
