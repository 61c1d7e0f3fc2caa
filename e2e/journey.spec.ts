import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './harness.ts';

test('add a folder and a site, find both, edit a file, restart and find it again', async ({ dowser }) => {
  const folder = dowser.folder('notes', { 'garden.md': '# Garden\n\nThe heron visited the pond at dawn.\n' });
  let letFinish: () => void;
  const seenProgress = new Promise((resolve) => (letFinish = resolve));
  const site = await dowser.site({
    '/': '<title>Field guide</title><a href="waders">Waders</a>',
    '/waders': (_request, response) =>
      seenProgress.then(() => response.end('<title>Waders</title><p>A heron stands still in shallow water.</p>')),
  });
  let page = await dowser.start();

  await dowser.willPick(folder);
  await page.getByRole('button', { name: 'Choose a folder' }).click();
  await expect(page.getByRole('combobox', { name: 'Search' })).toBeVisible();
  await dowser.menu('Add Website');
  await page.getByRole('textbox', { name: 'Address' }).fill(site.url);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await dowser.menu('Sources');
  await expect(page.getByRole('progressbar', { name: 'Progress' }).first()).toBeVisible();
  await expect(page.getByText('/waders').first()).toBeVisible();
  letFinish();

  await dowser.menu('Find');
  await expect(page.getByRole('combobox', { name: 'Search' })).toBeFocused();
  await page.keyboard.type('heron');
  const rows = () => page.getByRole('listbox', { name: 'Results' }).getByRole('option');
  await expect(rows()).toHaveCount(2);
  await expect(rows().filter({ hasText: 'visited the pond' }).locator('mark')).toHaveText(['heron']);
  await expect(rows().filter({ hasText: 'shallow water' }).locator('mark')).toHaveText(['heron']);

  writeFileSync(join(folder, 'garden.md'), '# Garden\n\nA kingfisher came instead.\n');
  await expect(rows()).toHaveText([/shallow water/]);
  await page.getByRole('combobox', { name: 'Search' }).fill('kingfisher');
  await expect(rows().locator('mark')).toHaveText(['kingfisher']);

  page = await dowser.restart();
  await expect(page.getByRole('combobox', { name: 'Search' })).toBeFocused();
  await page.keyboard.type('kingf');
  await expect(rows()).toHaveText([/kingfisher came instead/]);
  await expect(rows()).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('Enter');
  await expect.poll(() => dowser.outside()).toEqual([{ action: 'openPath', target: join(folder, 'garden.md') }]);

  // The command works on the same data while the app runs, and the window hears of its changes.
  await dowser.cli('add', dowser.folder('more', { 'river.txt': 'kingfisher nest' }));
  await expect(rows()).toHaveCount(2);
});
