import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, expect as expectPage } from '@playwright/test';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { folderWith, user } from '../testing/command.ts';

const PATIENT = { timeout: 30_000 };
const folder = folderWith({
  'kelp.txt': 'Kelp forests shelter <img src=x onerror="document.title=1"> the sea otter.',
  'reef.txt': 'A coral reef.',
});
const dowser = user();
let browser: Browser;
let server: Awaited<ReturnType<typeof dowser.serving>>;

function findChromium() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return process.env.CHROMIUM ?? names.flatMap((name) => folders.map((one) => join(one, name))).find(existsSync);
}

beforeAll(async () => {
  await dowser.ok('add', folder);
  server = await dowser.serving('serve', '--port', '0');
  const executablePath = findChromium();
  browser = await chromium.launch(executablePath ? { executablePath } : { channel: 'chrome' });
});
afterAll(() => browser?.close());

async function visit(address: string) {
  const page = await (await browser.newContext()).newPage();
  const trouble: string[] = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
  page.on(
    'request',
    (request) =>
      /^(?!data:|blob:)/.test(request.url()) &&
      !request.url().startsWith(server.link.origin) &&
      trouble.push(request.url()),
  );
  await page.goto(address);
  return {
    page,
    trouble,
    box: page.getByRole('combobox', { name: 'Search' }),
    rows: page.locator('#results [role=option]'),
  };
}

it('searches, previews and downloads, and keeps that from the next visitor', async () => {
  const { page, box, rows, trouble } = await visit(server.link.href);
  await box.pressSequentially('forests shel');
  await expectPage(rows.locator('mark')).toHaveText(['forests', 'shelter'], PATIENT);
  await expectPage(rows).toContainText('<img src=x', PATIENT);
  expect(page.url()).not.toContain('token');

  const [download] = await Promise.all([page.waitForEvent('download'), box.press('Enter')]);
  expect(download.suggestedFilename()).toBe('kelp.txt');
  expect(readFileSync(await download.path(), 'utf8')).toContain('Kelp forests');

  await page.reload();
  await expectPage(page.getByText('forests shel')).toBeVisible(PATIENT);
  expect(trouble).toEqual([]);

  const other = await visit(server.link.href);
  const [history] = await Promise.all([other.page.waitForResponse('**/api/history'), other.page.reload()]);
  expect((await history.json()).recent).toEqual([]);
});

it('shows a new source without a reload, and offers no way to change it', async () => {
  const { page, box, rows } = await visit(server.link.href);
  await box.fill('anemone');
  await dowser.ok('add', folderWith({ 'pool.txt': 'An anemone.' }));
  await expectPage(rows).toContainText('pool.txt', PATIENT);
  await page.getByRole('button', { name: 'Sources' }).click();
  await expectPage(page.getByText(folder).first()).toBeVisible(PATIENT);
  await expectPage(page.getByRole('button', { name: 'Add' })).toHaveCount(0);
});

it('tells a visitor with no token what to do', async () => {
  const { page } = await visit(server.link.origin);
  await expectPage(page.getByText('Open the link that the server printed').first()).toBeVisible(PATIENT);
});
