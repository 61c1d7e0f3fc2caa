// What the window offers when something has gone wrong.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRoot, onPath } from '../../scripts/setup/run.js';
import { expect, test } from '../harness.ts';
import { activate, button, expectAccessible, rows, search, showTab, sourceState } from './testing/window.ts';

test('a folder that the system denies comes with steps to grant access', async ({ dowser }) => {
  test.skip(process.platform === 'win32' || (isRoot && !onPath('setpriv')), 'This account may read any folder.');
  const page = await dowser.start({ obeysPermissions: true });
  const locked = dowser.folder('Locked', { 'deed.txt': 'The deed to the millpond.' });
  await dowser.add(locked);
  chmodSync(locked, 0);
  try {
    await dowser.menu('Sources');
    await activate(button(page, 'Update'));
    await activate(button(page, 'How to grant access'));
    await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(3);
    await expectAccessible(page);
  } finally {
    chmodSync(locked, 0o700);
  }
  await activate(button(page, 'Check again'));
  await expect(sourceState(page)).toHaveText('Up to date');
});

test('a site of empty shells is found once rendering is turned on', async ({ dowser }) => {
  const site = await dowser.site({
    '/app.js': (_, response) =>
      response
        .setHeader('content-type', 'text/javascript')
        .end(`root.innerHTML = location.pathname === '/' ? '<a href="/guide">Guide</a>' : '<p>lyrebird songs</p>'`),
    '/robots.txt': '',
    '*': '<title>App</title><div id="root"></div><script src="/app.js"></script>',
  });
  const page = await dowser.start();
  await dowser.add(site.url);
  await dowser.menu('Sources');
  await showTab(page, 'Problems');
  await expect(page.getByRole('tabpanel').getByRole('listitem')).toHaveText([/JavaScript/]);
  await activate(button(page, 'Turn on rendering'));
  await expect(page.getByRole('heading', { name: 'No problems' })).toBeVisible();
  await search(page, 'lyrebird');
  await expect(rows(page)).toHaveText([/lyrebird songs/]);
});

test('a check that finds damage offers to rebuild the index', async ({ dowser }) => {
  await dowser.cli('add', dowser.folder('Notes', { 'a.txt': 'kookaburra' }));
  const index = join(dowser.data, 'index');
  for (const name of readdirSync(index).filter((name) => name.endsWith('.mdb'))) {
    const bytes = readFileSync(join(index, name), 'latin1');
    writeFileSync(join(index, name), bytes.replaceAll('kaburr', 'kabarr'), 'latin1');
  }
  const page = await dowser.start();
  await dowser.menu('Index');
  await activate(button(page, 'Check'));
  await expect(page.getByRole('alert')).toContainText('The check found 1 fault');
  await expectAccessible(page);
  await activate(button(page, 'Rebuild the index'));
  await expect(page.getByRole('alert')).toBeHidden();
  await search(page, '"kookaburra"');
  await expect(rows(page)).toHaveText([/a\.txt/]);
  expect(await dowser.call('check', undefined)).toEqual([]);
});
