import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scanOf } from '../../core/extract/testing/pdf.ts';
import { expect, test } from '../harness.ts';
import { activate, box, button, choose, expectAccessible, press, rows, search } from './testing/window.ts';

test('settings take effect and are kept', async ({ dowser }) => {
  const page = await dowser.start();
  await dowser.add(dowser.folder('Notes', { 'letter.txt': 'The cistern needs a new lid.' }));
  await expect(box(page)).toBeFocused();
  await press(page, 'Mod+,');
  await activate(button(page, /^Change the shortcut/));
  await press(page, 'Control+Alt+j');
  await expect
    .poll(() => dowser.app.evaluate(({ globalShortcut }) => globalShortcut.isRegistered('Control+Alt+J')))
    .toBe(true);
  // Electron's answer when another program holds the keys.
  await dowser.app.evaluate(({ globalShortcut }) => void Object.assign(globalShortcut, { register: () => false }));
  await press(page, 'Enter', 'Control+Alt+k');
  await expect(page.getByText(/This shortcut is taken/)).toBeVisible();
  await expectAccessible(page);

  await activate(page.getByRole('button', { name: 'Theme' }));
  await choose(page, 'Dark');
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(28, 32, 34)');
  await activate(page.getByRole('switch', { name: /^Remember searches/ }), 'Space');
  await activate(page.getByRole('switch', { name: 'Slow down on battery' }), 'Space');
  const language = join(dowser.folder('Languages', { 'deu.traineddata': 'x' }), 'deu.traineddata');
  await dowser.willPick(language);
  await activate(button(page, 'Add a language…'));
  await expect(button(page, 'Remove deu.traineddata')).toBeVisible();
  const elsewhere = dowser.folder('Elsewhere');
  await dowser.willPick(elsewhere);
  await activate(button(page, 'Move…'));
  await expect(button(page, 'Use the default')).toBeVisible();
  expect(await dowser.call('settings', undefined)).toMatchObject({
    theme: 'dark',
    keepHistory: false,
    slowOnBattery: false,
    ocrLanguages: [language],
    indexFolder: elsewhere,
  });
  await search(page, 'lid');
  await expect(rows(page)).toHaveText([/letter\.txt/]);
});

test('starting at login reaches the system', async ({ dowser }) => {
  test.skip(process.platform !== 'linux', "Elsewhere this would change the real user's login items.");
  const page = await dowser.start();
  const entry = join(dowser.home, '.config', 'autostart', 'dowser.desktop');
  const atLogin = page.getByRole('switch', { name: /^Start at login/ });
  await dowser.menu('Settings');
  expect(existsSync(entry)).toBe(false);
  await activate(atLogin, 'Space');
  await expect(atLogin).toBeChecked();
  expect(readFileSync(entry, 'utf8')).toContain(`"--hidden" "--data=${dowser.data}"`);
  await press(page, 'Space');
  await expect(atLogin).not.toBeChecked();
  expect(existsSync(entry)).toBe(false);
});

test('on battery, scans wait for OCR until the setting is turned off', async ({ dowser }) => {
  const page = await dowser.start();
  const folder = dowser.folder('Scans', { 'scan.pdf': await scanOf('Deep water') });
  // What the system says when the plug is pulled.
  await dowser.app.evaluate(async ({ powerMonitor }) => {
    while (powerMonitor.listenerCount('on-battery') === 0) await new Promise((done) => setTimeout(done, 50));
    powerMonitor.isOnBatteryPower = () => true;
    powerMonitor.emit('on-battery');
  });
  await dowser.add(folder);
  // OCR that is asked for runs all the same. Had the first scan not waited, it would have been read before this one.
  const source = await dowser.add(dowser.folder('Urgent', { 'note.pdf': await scanOf('Cold water') }));
  await dowser.call('update', { source, ocr: true });
  await dowser.call('settled', { source });
  const { hits } = await dowser.call('search', { query: 'water' });
  expect(hits.map(({ snippet }) => snippet.text)).toEqual(['Cold water']);

  await press(page, 'Mod+,');
  await activate(page.getByRole('switch', { name: 'Slow down on battery' }), 'Space');
  await search(page, 'deep');
  await expect(rows(page)).toHaveText([/Deep water/]);
});
