import { readFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { lines, pdfOf } from '../../core/extract/testing/pdf.ts';
import {
  activate,
  box,
  button,
  currentRow,
  expectAccessible,
  press,
  search,
  sharedApp,
  showTab,
} from './testing/window.ts';

const FILLER = 'Sand and clay lie in level beds along the valley floor.';
let page: Page;

const app = sharedApp(async (dowser) => {
  const pages = Array.from({ length: 2_000 }, (_, index) =>
    [2, 1_899].includes(index) ? 'A borehole was sunk here.' : FILLER,
  );
  const folder = dowser.folder('Papers', {
    'survey.pdf': pdfOf(pages.map((text) => lines(text))),
    'emblem.png': readFileSync(new URL('../../resources/icon.png', import.meta.url)),
    'inbox.mbox':
      'From a@example.org Mon Jan  5 10:00:00 2026\nFrom: a@example.org\nSubject: Pump repair\n\nThe gasket has split.\n',
  });
  const site = await dowser.site({
    '/': '<title>Home</title><p>Start with <a href="/guide">the handbook</a>.',
    '/guide': `<title>Field guide</title><h1>Reading the land</h1><p>Willow trees grow where the water table is high.
      Willow trees need wet roots all year.<h2>Dry ground</h2><p>Heather shows that the water table lies deep.`,
  });
  await dowser.cli('add', folder, site.url);
  site.server.close();
  page = await dowser.start();
});

const preview = () => page.getByRole('region', { name: 'Preview' });

test('steps through the hits of a 2,000-page PDF, as text and as pages', async () => {
  await search(page, 'borehole');
  const text = page.getByRole('region', { name: 'Text of the document' });
  const hit = text.locator('mark[aria-current]');
  await expect(preview()).toContainText('1 of 2');
  await expect(hit).toHaveText('borehole');
  await expect(text.getByText('Page 3', { exact: true })).toBeInViewport();
  await press(page, 'Mod+g');
  await expect(text.getByText('Page 1900', { exact: true })).toBeInViewport();
  await expect(hit).toBeInViewport();
  await expect(box(page)).toBeFocused();

  await showTab(page, 'Page');
  await expect(preview().getByRole('img', { name: 'Page 1900' })).toBeVisible();
  await expect(preview().locator('mark')).toHaveCount(1);
  await expectAccessible(page);
  await activate(button(page, 'Next page'));
  await expect(preview().getByRole('textbox', { name: 'Page number' })).toHaveValue('1,901');
  await expect(preview().locator('mark')).toHaveCount(0);
  await press(page, 'Mod+Shift+G');
  await expect(preview().getByRole('img', { name: 'Page 3', exact: true })).toBeVisible();
  await expect(preview().locator('mark')).toHaveCount(1);
});

test('a picture shows itself', async () => {
  await search(page, 'emblem');
  const picture = preview().getByRole('img', { name: 'emblem.png' });
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(100);
});

test('a message inside a mailbox is shown, and opens', async () => {
  await search(page, 'gasket');
  await expect(preview().getByRole('heading', { name: 'Pump repair' }).first()).toBeVisible();
  await press(page, 'Enter');
  await expect.poll(async () => (await app().outside()).length).toBe(1);
  expect(readFileSync((await app().outside())[0].target, 'utf8')).toContain('The gasket has split.');
});

test('a web page reads offline, with its headings, links, summary and score', async () => {
  await search(page, 'willow');
  await expect(preview().getByRole('heading', { level: 3 })).toHaveText(['Reading the land', 'Dry ground']);
  await showTab(page, 'Links');
  await expect(preview()).toContainText('“the handbook”');
  await expectAccessible(page);
  await showTab(page, 'About');
  await expect(
    preview().locator('section', { hasText: 'Why this result' }).last().getByRole('listitem').first(),
  ).toContainText(/\d/);
  await expect(preview()).toContainText('Willow trees grow');
  await expectAccessible(page);
  await activate(button(preview(), /^water table$/i));
  await expect(box(page)).toHaveValue(/^"water table"$/i);
  await expect(currentRow(page)).toContainText('Field guide');
});

test('a long text is read part by part, and typing goes back to the box', async () => {
  await search(page, 'borehole');
  await preview().getByRole('tab', { name: 'Text' }).click();
  await expect(box(page)).toBeFocused();
  await expect(preview()).toContainText('1 of 2');
  await activate(button(page, 'Later text'));
  await expect(button(page, 'Earlier text')).toBeInViewport();
  await expect(preview().locator('mark')).toHaveCount(0);
  await press(page, 'Mod+g');
  await expect(preview()).toContainText('Page 1900');
  await page.keyboard.type('s');
  await expect(box(page)).toHaveValue('boreholes');
});

test('the preview can be put away', async () => {
  await press(page, 'Mod+p');
  await expect(preview()).toBeHidden();
  await press(page, 'Mod+p');
  await expect(preview()).toContainText('survey.pdf');
});
