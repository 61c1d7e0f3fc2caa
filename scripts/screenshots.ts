// Draws docs/images from the real app, on manuals from the benchmark's corpora. They go into a temporary home folder
// under everyday names, and no screen that shows a whole path is drawn.
import { cpSync, createReadStream, statSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { corpusCache, corpusFolder } from '../bench/harness/corpora.ts';
import { Dowser } from '../e2e/testing/dowser.ts';
import { box, button, makeUsualFolders, press } from '../e2e/window/testing/window.ts';

const IMAGES = fileURLToPath(new URL('../docs/images', import.meta.url));
const patiently = expect.configure({ timeout: 120_000 });

const FOLDERS = {
  'Documents/Statistics': 'r-doc-pdf/R/doc/manual',
  'Documents/Debian handbook': 'debian-handbook/doc/debian-handbook/html/en-US',
  'Downloads/SQL tutorial': 'postgresql-doc-15/doc/postgresql-doc-15/tutorial',
};

function servePages(folder: string): RequestListener {
  return (request, response) => {
    const path = new URL(request.url ?? '', 'http://localhost').pathname
      .replace(/^\/postgres/, '')
      .replace(/\/$/, '/index.html');
    const file = extname(path) === '.html' && statSync(join(folder, path), { throwIfNoEntry: false });
    if (!file) return void response.writeHead(404).end();
    response.setHeader('last-modified', file.mtime.toUTCString());
    createReadStream(join(folder, path)).pipe(response);
  };
}

async function type(page: Page, query: string): Promise<void> {
  await box(page).clear();
  await page.keyboard.type(query, { delay: 120 });
  await patiently(page.locator('.search-body')).toHaveAttribute('data-query', query);
}

async function draw(page: Page, name: string, colorScheme: 'light' | 'dark' = 'light'): Promise<void> {
  await page.emulateMedia({ colorScheme });
  await page.mouse.move(0, 300);
  await patiently(page.locator('.toast, .loading')).toHaveCount(0);
  await page.screenshot({ path: join(IMAGES, `${name}.png`) });
}

const dowser = new Dowser();
try {
  const home = corpusFolder(corpusCache(), 'home');
  for (const [name, from] of Object.entries(FOLDERS)) {
    cpSync(join(home, from), dowser.folder(name), { recursive: true, preserveTimestamps: true });
  }
  makeUsualFolders(dowser);
  const site = await dowser.site({ '*': servePages(join(corpusFolder(corpusCache(), 'site'), 'postgres')) });
  const page = await dowser.start({ args: ['--force-device-scale-factor=1.5'] });
  await dowser.resize(1180, 740);

  for (const name of ['Documents', 'Downloads']) await page.getByText(name, { exact: true }).click();
  await draw(page, 'welcome');
  await button(page, 'Start indexing').click();
  await patiently(box(page)).toBeFocused();
  await dowser.call('settled', {});

  const { id } = await dowser.call('addSource', {
    target: `http://localhost:${site.port}/postgres/`,
    options: { delayMs: 25 },
  });
  await press(page, 'Mod+2');
  await page.getByRole('option', { name: /localhost/ }).click();
  await patiently.poll(() => site.requests.length).toBeGreaterThan(750);
  await draw(page, 'crawl');
  await dowser.call('settled', { source: id });
  await page.getByRole('tab', { name: 'Link map' }).click();
  await patiently(page.locator('.link-map')).toBeVisible();
  await draw(page, 'link-map');

  await press(page, 'Mod+3');
  await patiently(page.getByText('Space by type')).toBeVisible();
  await draw(page, 'index');

  await press(page, 'Mod+1');
  await type(page, 'character encoding');
  await patiently(page.locator('.preview mark[aria-current]')).toBeVisible();
  await draw(page, 'search');

  await type(page, 'type:pdf density histogram');
  await page.getByRole('tab', { name: 'Page' }).click();
  await patiently(page.locator('.sheet mark').first()).toBeVisible();
  await draw(page, 'preview', 'dark');

  const launcher = await dowser.launcher();
  await type(launcher, 'backup');
  await draw(launcher, 'launcher', 'dark');
} finally {
  await dowser.dispose();
}
