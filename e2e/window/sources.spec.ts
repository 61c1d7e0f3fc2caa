import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import {
  activate,
  box,
  button,
  choose,
  currentRow,
  expectAccessible,
  fill,
  makeUsualFolders,
  press,
  reach,
  rows,
  search,
  sharedApp,
  showTab,
  sourceState,
} from './testing/window.ts';

let page: Page;
let documents: string;

const app = sharedApp(async (dowser) => {
  documents = dowser.folder('Documents', {
    'letter.txt': 'The cistern needs a new lid.',
    'drafts/old.txt': 'An abandoned cistern plan.',
    'broken.pdf': '%PDF-1.7 and nothing more',
    '.env': 'TOKEN=1',
  });
  dowser.folder('Downloads', { 'unasked.txt': 'cistern' });
  makeUsualFolders(dowser);
  page = await dowser.start();
});

const field = (name: string | RegExp) => page.getByRole('textbox', { name });
const sources = () => page.getByRole('listbox', { name: 'Sources' }).getByRole('option');
const state = () => sourceState(page);
const figure = (name: string) => page.locator('dl > div', { has: page.getByText(name, { exact: true }) }).locator('dd');

async function add(kind: string): Promise<void> {
  await press(page, 'Mod+2');
  await activate(button(page, 'Add'));
  await choose(page, kind);
}

async function showSource(name: string): Promise<void> {
  await press(page, 'Mod+2');
  await reach(sources().and(page.locator('[aria-selected=true]')));
  await press(page, 'Home');
  await reach(sources().filter({ hasText: name }), 'ArrowDown');
}

async function expectTabStop(name: string): Promise<void> {
  await expect(sources().and(page.locator('[aria-selected=true]'))).toContainText(name);
  await reach(sources().filter({ hasText: name }));
}

test('the first run indexes what is chosen, and nothing else', async () => {
  // Only Linux finds the usual folders through the test's own home folder.
  test.skip(process.platform !== 'linux');
  await expect(page.getByRole('checkbox', { name: 'Downloads' })).not.toBeChecked();
  await fill(field('Website'), 'ftp://127.0.0.1/');
  await press(page, 'Enter');
  await expect(page.getByRole('alert')).toContainText('cannot be added');
  await expectAccessible(page);
  await press(page, 'Mod+a', 'Backspace');
  await activate(page.getByRole('checkbox', { name: 'Documents' }), 'Space');
  await activate(button(page, 'Start indexing'));
  await expect(box(page)).toBeFocused();
  await page.keyboard.type('cistern');
  await expect(rows(page)).toHaveCount(2);
  expect((await app().call('status', undefined)).sources.map(({ location }) => location)).toEqual([documents]);
});

test('a folder shows what it left out and could not read, and why', async () => {
  await app().add(documents);
  await press(page, 'Mod+2');
  await expect(state()).toHaveText('Up to date');
  await expect(figure('Last update')).toHaveText(/now|ago/);
  await expect(page.getByRole('heading', { name: 'Left out by rules' })).toBeVisible();
  await fill(field(/^Path of a file/), '.env');
  await press(page, 'Enter');
  await expect(page.getByText(/left out by the rule/)).toBeVisible();
  await expectAccessible(page);
  await showTab(page, 'Problems');
  await expect(page.getByRole('tabpanel').getByRole('listitem')).toHaveText([/broken\.pdf.+damaged/]);
});

test('a new rule removes what it covers', async () => {
  await activate(button(page, 'Edit'));
  await fill(field('Leave out'), 'drafts/\n');
  await expectAccessible(page);
  await activate(button(page, 'Save'));
  await expect(page.getByRole('dialog')).toBeHidden();
  await search(page, 'cistern');
  await expect(rows(page)).toHaveText([/letter\.txt/]);
});

test('an offline folder keeps its results, and can be pointed at its new place', async () => {
  const moved = join(app().home, 'Archive');
  renameSync(documents, moved);
  await press(page, 'Mod+2');
  await activate(button(page, 'Update'));
  await expect(state()).toHaveText('Offline');
  await search(page, 'cistern');
  await expect(currentRow(page)).toContainText('Offline');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('needs a new lid');
  await expectAccessible(page);

  await press(page, 'Mod+2');
  await activate(button(page, 'It has moved…'));
  await app().willPick(moved);
  await activate(button(page, 'Choose…'));
  await expect(field(/^Location/)).toHaveValue(moved);
  await activate(button(page, 'Save'));
  await expect(sources()).toHaveText([/Archive/]);
  await expect(state()).toHaveText('Up to date');
});

test('a crawl can be watched, paused, retried and seen as a map', async () => {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  let mended = false;
  const site = await app().site({
    '/': '<title>Waterworks</title><a href="/dam">Dam</a> <a href="/slow">Weir</a> <a href="/flaky">Sluice</a>',
    '/dam': '<title>Dam</title>A dam holds the reservoir. <a href="/">Home</a>',
    '/slow': (_request, response) =>
      released.then(() => response.end('<title>Weir</title>A weir. <a href="/">Home</a>')),
    '/flaky': (_request, response) => response.writeHead(mended ? 200 : 400).end('<title>Sluice</title>A gate.'),
  });
  await add('Website');
  await expect(field('Address')).toBeFocused();
  await page.keyboard.insertText(site.url);
  await activate(button(page, 'Options'));
  await fill(field('Most pages'), '50');
  await expectAccessible(page);
  await activate(button(page.getByRole('dialog'), 'Add'));

  await expect(state()).toHaveText('Crawling');
  await expect(page.getByRole('list', { name: 'Being read now' })).toContainText('/slow');
  await expect(page.getByRole('img', { name: /^Rate/ })).toBeVisible();
  await expect(figure('Fetched')).toHaveText('2');
  await expect(figure('At most')).toHaveText('50 pages');
  await expectAccessible(page);
  await search(page, 'reservoir');
  // In the middle of a pass, the engine may take half a minute to commit.
  await expect(rows(page)).toHaveText([/Dam/], { timeout: 45_000 });
  await expect(page.locator('footer')).toContainText('Crawling');

  await press(page, 'Mod+2');
  await activate(button(page, 'Pause'));
  await expect(state()).toHaveText('Paused');
  release();
  await activate(button(page, 'Resume'));
  await expect(state()).toHaveText('Up to date');
  await showTab(page, 'Problems');
  await expect(page.getByRole('tabpanel').getByRole('listitem')).toHaveText([/flaky.*400/]);
  mended = true;
  await activate(button(page, 'Retry'));
  await expect(page.getByRole('heading', { name: 'No problems' })).toBeVisible();

  await showTab(page, 'Link map');
  await expect(page.locator('.link-map circle')).toHaveCount(4);
  await activate(page.getByRole('listbox', { name: 'Pages by PageRank' }).getByRole('option').first());
  await expect.poll(() => app().outside()).toContainEqual({ action: 'openExternal', target: site.url });
  await expectAccessible(page);
});

test('a site can be signed in to, and a crawl that never ends can be ended', async () => {
  const site = await app().site({
    '/': (request, response) =>
      request.headers.cookie
        ? response.end('Minutes of the water board. <a href="/slow">More</a>')
        : response.writeHead(401).end('Members only'),
    '/door': (_request, response) => response.setHeader('set-cookie', 'member=1').end('Welcome'),
    '/slow': () => {},
  });
  await app().add(site.url);
  await showSource(`:${site.port}`);
  const [window] = await Promise.all([app().app.waitForEvent('window'), activate(button(page, 'Sign in…'))]);
  await window.waitForURL(site.url);
  await window.goto(`${site.url}door`);
  await window.close();
  await expect(figure('Fetched')).toHaveText('1');
  await activate(button(page, 'More'));
  await expect(page.getByRole('menuitem', { name: 'Sign out' })).toBeVisible();
  await choose(page, 'End this crawl');
  await expect(state()).toHaveText('Up to date');
  await activate(button(page, 'More'));
  await choose(page, 'Search in this source');
  await expect(rows(page)).toHaveText([/water board/]);
});

test('everything can be paused, and what was added meanwhile is read on resuming', async () => {
  const site = await app().site({ '/kept': '<title>Aqueduct</title>Stone arches.' });
  const links = join(app().folder('Links', { 'links.txt': `${site.url}kept\n` }), 'links.txt');
  await press(page, 'Mod+2');
  await activate(button(page, 'Pause all'));
  await add('Bookmarks');
  await fill(field(/^Path$/), links);
  await press(page, 'Enter');
  await expect(sources().last()).toHaveText(/links\.txt\s*Paused/);
  expect(site.requests).toEqual([]);
  await activate(button(page, 'Resume all'));
  await search(page, 'arches');
  await expect(rows(page)).toHaveText([/Aqueduct/]);
});

test('folders and files are added by the picker and by dropping, and records from a file', async () => {
  await app().willPick(app().folder('Picked', { 'a.txt': 'picked' }));
  await add('Folder');
  await expectTabStop('Picked');

  await app().willPick(
    join(app().folder('Loose', { 'one.txt': 'A culvert.', 'two.txt': 'A culvert too.' }), 'one.txt'),
  );
  await add('Single files');
  await expect(sources().filter({ hasText: 'one.txt' })).toContainText('1 document');

  const session = await page.context().newCDPSession(page);
  const drag = { x: 400, y: 300, data: { items: [], files: [app().folder('Dropped')], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver'] as const)
    await session.send('Input.dispatchDragEvent', { type, ...drag });
  await expect(page.getByText('Drop to make it searchable')).toBeVisible();
  await session.send('Input.dispatchDragEvent', { type: 'dragCancel', ...drag });
  await page.mouse.move(410, 310);
  await expect(page.getByText('Drop to make it searchable')).toBeHidden();
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, ...drag });
  await expect(sources().filter({ hasText: 'Dropped' })).toBeVisible();

  const data = app().folder('Data', { 'wells.jsonl': '{"id":"1","title":"Artesian","text":"It flows by itself."}\n' });
  await add('records');
  await fill(field(/^Path$/), join(data, 'missing.jsonl'));
  await press(page, 'Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('missing.jsonl');
  await fill(field(/^Path$/), join(data, 'wells.jsonl'));
  await press(page, 'Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await search(page, 'flows');
  await expect(rows(page)).toHaveText([/Artesian/]);
});

test('removing a source asks first', async () => {
  await showSource('Picked');
  for (const answer of ['Cancel', 'Remove']) {
    await expect(sources().filter({ hasText: 'Picked' })).toBeVisible();
    await activate(button(page, 'More'));
    await choose(page, 'Remove');
    await expect(button(page, 'Cancel')).toBeFocused();
    await activate(button(page.getByRole('alertdialog'), answer));
    await expect(page.getByRole('alertdialog')).toBeHidden();
  }
  await expect(sources().filter({ hasText: 'Picked' })).toBeHidden();
  await expectTabStop('Archive');
});

test('the index page totals, browses, exports and compacts', async () => {
  await press(page, 'Mod+3');
  await expect(figure('Documents')).toHaveText(String((await app().call('status', undefined)).documents));
  await expect(page.getByRole('listitem').filter({ hasText: 'Web page' })).toContainText('6 documents');
  await expectAccessible(page);
  await activate(button(page, 'Check'));
  await expect(page.getByText('The index is sound')).toBeVisible();
  await activate(button(page, 'Compact'));
  await expect(page.getByText('The index is compacted')).toBeVisible();
  const exported = join(app().root, 'documents.jsonl');
  await app().willPick(exported);
  await activate(button(page, 'Export'));
  await choose(page, 'Documents');
  await expect(page.getByText('Exported to documents.jsonl')).toBeVisible();
  expect(readFileSync(exported, 'utf8')).toContain('needs a new lid');

  await showTab(page, 'Locations');
  await expect(page.getByRole('listitem').filter({ hasText: 'letter.txt' })).toContainText('6 words');
  await showTab(page, 'Words');
  await fill(field('Words that start with'), 'reserv');
  await expect(page.getByRole('tabpanel').getByRole('listitem')).toHaveText([/reservoir\s*1 document/]);
  await expectAccessible(page);
  await activate(button(page, 'reservoir'));
  await expect(rows(page)).toHaveText([/Dam/]);
});
