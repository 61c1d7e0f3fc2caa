import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import {
  activate,
  box,
  button,
  choose,
  currentRow,
  expectAccessible,
  press,
  rows,
  search,
  sharedApp,
} from './testing/window.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
let page: Page;
let notes: string;

const app = sharedApp(async (dowser) => {
  const logs = Array.from({ length: 130 }, (_, day) => [`log/day-${100 + day}.txt`, `Rainfall on day ${100 + day}.`]);
  notes = dowser.folder('Notes', {
    'well.txt': 'The village well stands over a deep aquifer. Its pump lifts cold water from the aquifer.',
    'spring.md': '# Mountain spring\n\nSnow melts and feeds the aquifer, and cold water runs to the village pump.',
    'markup.html': `<title>${MARKUP.replace('<', '&lt;')}</title>A trickster wrote &lt;script>document.title = 1&lt;/script> here.`,
    '水井.txt': '村里的水井很深。',
    ...Object.fromEntries(logs),
  });
  utimesSync(join(notes, 'well.txt'), new Date(2020, 0, 15), new Date(2020, 0, 15));
  const site = await dowser.site({
    '/': '<title>Survey</title><p>A regional report maps each aquifer and many other things besides.',
  });
  await dowser.cli('add', notes, site.url);
  page = await dowser.start();
});

const lastAsked = async () => (await app().outside()).at(-1);

test('opens on the focused box, and results follow each key', async () => {
  await expect(box(page)).toBeFocused();
  await expect(page.getByRole('heading', { name: 'Type to search' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.type('aquif');
  await expect(page.getByText(/^3 results · [\d.]+ ms$/)).toBeVisible();
  const well = rows(page).filter({ hasText: 'well.txt' });
  await expect(well.locator('mark').first()).toHaveText(/^aquif/);
  await expect(well).toContainText('Notes');
  await expect(well).toContainText('2020');
  await expect(well.getByRole('img', { name: 'Text' })).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Text' })).toBeVisible();
  await expectAccessible(page);
});

test('arrows move the selection to the last hit while the box keeps the focus', async () => {
  await search(page, 'sort:name rainfall');
  await expect(currentRow(page)).toContainText('day-100.txt');
  await press(page, 'ArrowDown', 'ArrowDown', 'ArrowUp');
  await expect(currentRow(page)).toContainText('day-101.txt');
  await press(page, 'Mod+ArrowDown');
  await expect(currentRow(page)).toContainText('day-229.txt');
  await expect(currentRow(page)).toBeInViewport({ ratio: 0.95 });
  expect(await rows(page).count()).toBeLessThan(20);
  await expect(box(page)).toBeFocused();
  await expect(box(page)).toHaveAttribute('aria-activedescendant', await currentRow(page).getAttribute('id'));
});

test('keys open, reveal, copy and find similar', async () => {
  const well = join(notes, 'well.txt');
  await search(page, 'village well');
  await press(page, 'Enter');
  await expect.poll(lastAsked).toEqual({ action: 'openPath', target: well });
  await press(page, 'Mod+Enter');
  await expect.poll(lastAsked).toEqual({ action: 'showItemInFolder', target: well });
  await press(page, 'Mod+Shift+C');
  await expect.poll(() => app().clipboard()).toBe(well);
  await press(page, 'Mod+l');
  await expect(box(page)).toHaveValue(/^similar:.*well\.txt/);
  await expect(currentRow(page)).toContainText('Mountain spring');
});

test('the Enter that ends a composition opens nothing', async () => {
  await search(page, '');
  const before = (await app().outside()).length;
  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', { text: '水井', selectionStart: 2, selectionEnd: 2 });
  await expect(currentRow(page).locator('.snippet mark')).toHaveText('水井');
  await session.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    code: 'Enter',
    windowsVirtualKeyCode: 229,
  });
  await session.send('Input.insertText', { text: '水井' });
  await press(page, 'Mod+Enter');
  await expect
    .poll(async () => (await app().outside()).slice(before).map(({ action }) => action))
    .toEqual(['showItemInFolder']);
});

test('a row has a menu, by key or pointer, and can be dragged out', async () => {
  await search(page, 'sort:name village');
  await expect(rows(page)).toHaveText([/Mountain spring/, /well\.txt/]);
  await press(page, 'Mod+k');
  await expect(page.getByRole('menu')).toBeVisible();
  await expectAccessible(page);
  const exported = join(app().root, 'results.csv');
  await app().willPick(exported);
  await choose(page, 'Export results as CSV');
  await expect(page.getByText('Exported to results.csv')).toBeVisible();
  expect(readFileSync(exported, 'utf8')).toContain('well.txt');
  await expect(box(page)).toBeFocused();

  await rows(page).last().click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Show in folder' }).click();
  await expect.poll(lastAsked).toEqual({ action: 'showItemInFolder', target: join(notes, 'well.txt') });
  await rows(page).first().dragTo(box(page));
  await expect.poll(lastAsked).toEqual({ action: 'startDrag', target: join(notes, 'spring.md') });
  await expect(box(page)).toBeFocused();
});

test('facets and the sort menu write themselves into the query', async () => {
  await search(page, 'aquif');
  await expect(rows(page)).toHaveCount(3);
  await activate(button(page, 'Source'));
  await choose(page, /Notes\s*2/);
  await expect(box(page)).toHaveValue(/^source:.*Notes"? aquif$/);
  await expect(box(page)).toBeFocused();
  await activate(button(page, 'Sort'));
  await choose(page, 'Oldest first');
  await expect(rows(page)).toHaveText([/well\.txt/, /Mountain spring/]);
  await activate(button(page, 'Date'));
  await choose(page, /today/i);
  await expect(rows(page)).toHaveText([/Mountain spring/]);

  await search(page, 'aquif');
  await expect(rows(page)).toHaveCount(3);
  await activate(button(page, 'Type'));
  await choose(page, 'Web page');
  await expect(box(page)).toHaveValue('type:web aquif');
  await expect(rows(page)).toHaveText([/Survey/]);
  await activate(button(page, 'Type: Web page'));
  await choose(page, /Text\s*2/);
  await expect(box(page)).toHaveValue('type:text aquif');
  await activate(button(page, 'Type: Text'));
  await choose(page, 'Any type');
  await expect(box(page)).toHaveValue('aquif');
});

test('the ranking can be chosen', async () => {
  writeFileSync(
    join(notes, 'gravel.txt'),
    'This long note about the pit has only its name to say what lies in it: gravel.',
  );
  writeFileSync(join(notes, 'list.txt'), 'gravel, sand');
  await search(page, 'gravel');
  await expect(rows(page)).toHaveText([/gravel\.txt/, /list\.txt/]);
  await activate(button(page, 'Ranking'));
  await choose(page, 'Frequency');
  await expect(rows(page)).toHaveText([/list\.txt/, /gravel\.txt/]);
  await activate(button(page, 'Ranking: Frequency'));
  await choose(page, 'Best');
});

test('filters complete as they are typed', async () => {
  await search(page, 'aquifer ty');
  await press(page, 'Tab');
  await expect(box(page)).toHaveValue('aquifer type:');
  await expect(rows(page)).toHaveCount(3);
  await expectAccessible(page);
  await press(page, 'w');
  await expect(page.getByRole('listbox', { name: 'Filter values' }).getByRole('option')).toHaveText(['web']);
  await press(page, 'Enter');
  await expect(box(page)).toHaveValue('aquifer type:web ');
  await expect(rows(page)).toHaveText([/Survey/]);
});

test('corrections, partial matches and no results each say what happened', async () => {
  await search(page, 'aquifre ');
  await expect(page.getByText(/Corrected to aquifer/)).toBeVisible();
  const corrected = await page.locator('.search-body').boundingBox();
  await expectAccessible(page);
  await press(page, 'Alt+Enter');
  await expect(page.getByRole('heading', { name: 'No results' })).toBeVisible();
  expect(await page.locator('.search-body').boundingBox()).toEqual(corrected);
  await search(page, 'snow well ');
  await expect(rows(page).filter({ hasText: 'well.txt' })).toContainText('Lacks: snow');
  await search(page, 'size:huge ');
  await expect(page.locator('.empty')).toContainText('huge');
  await search(page, 'type:pdf snow');
  await expect(button(page, 'Search without filters')).toBeVisible();
  await expectAccessible(page);
  await activate(button(page, 'Search without filters'));
  await expect(rows(page)).toHaveText([/Mountain spring/]);
});

test('markup in a document is only text', async () => {
  await search(page, 'trickster');
  await expect(currentRow(page)).toContainText(MARKUP);
  await expect(page.getByRole('region', { name: 'Text of the document' })).toContainText('<script>document.title');
  await expect(page.locator('main img, main script')).toHaveCount(0);
});

test('an empty box offers recent searches, saved searches and favourites', async () => {
  await search(page, 'snow');
  await expect(page.locator('.search-body')).toHaveAttribute('data-query', 'snow');
  await expect(currentRow(page)).toContainText('Mountain spring');
  await press(page, 'Mod+d', 'Mod+s');
  await expect(currentRow(page).getByRole('img', { name: 'Favourite' })).toBeVisible();
  await press(page, 'Escape');
  await expect(rows(page).filter({ hasText: 'village well' })).toBeVisible();
  await expectAccessible(page);
  await activate(button(page, 'Clear history'));
  await expect(rows(page)).toHaveText(['snow', /Mountain spring/]);
  await expect(box(page)).toBeFocused();
  await press(page, 'ArrowDown', 'Enter');
  await expect.poll(lastAsked).toEqual({ action: 'openPath', target: join(notes, 'spring.md') });
  await press(page, 'Shift+Delete');
  await expect(rows(page)).toHaveText(['snow']);
  await press(page, 'Enter');
  await expect(box(page)).toHaveValue('snow');
});

test('a question mark shows the keys and syntax', async () => {
  await search(page, '');
  await press(page, '?');
  await expect(page.getByRole('dialog', { name: 'Keys and syntax' })).toContainText('title:budget');
  await expectAccessible(page);
  await press(page, 'Escape');
  await expect(box(page)).toBeFocused();
  await page.keyboard.type('why?');
  await expect(box(page)).toHaveValue('why?');
});

test('the window says when the engine has died, and carries on when it is back', async () => {
  await search(page, 'snow');
  // The notice can be brief, so each frame is looked at.
  const notice = page.waitForFunction(() => document.querySelector('.banners .notice')?.textContent);
  await app().killEngine();
  expect(await (await notice).jsonValue()).toContain('stopped');
  await expect(page.locator('.banners .notice')).toBeHidden();
  await search(page, 'regional');
  await expect(rows(page)).toHaveText([/Survey/]);
});

test('the launcher opens a result and goes, or hands its search to the main window', async () => {
  const isShown = (window: Page) =>
    app()
      .app.browserWindow(window)
      .then((handle) => handle.evaluate((it) => it.isVisible()));
  const launcher = await app().launcher();
  await expect(box(launcher)).toBeFocused();
  await launcher.keyboard.type('deep');
  await expect(rows(launcher)).toHaveText([/well\.txt/]);
  await expectAccessible(launcher);
  await press(launcher, 'Enter');
  await expect.poll(lastAsked).toEqual({ action: 'openPath', target: join(notes, 'well.txt') });
  await expect.poll(() => isShown(launcher)).toBe(false);

  await app().launcher('melts');
  await expect(rows(launcher)).toHaveText([/Mountain spring/]);
  await press(launcher, 'Mod+p');
  await expect(box(page)).toHaveValue('melts');
  await expect.poll(() => isShown(launcher)).toBe(false);
});
