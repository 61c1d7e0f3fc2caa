import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Locator, type Page, test } from '@playwright/test';
import { Dowser } from '../../testing/dowser.ts';

/** One app for all the tests of a file, which then run in order. A fault in the page fails the test that it came in. */
export function sharedApp(prepare: (dowser: Dowser) => Promise<void>): () => Dowser {
  let dowser: Dowser;
  const faults: string[] = [];
  test.describe.configure({ mode: 'serial' });
  test.beforeAll(async () => {
    dowser = new Dowser();
    await prepare(dowser);
    dowser.page.on('pageerror', (error) => faults.push(error.message));
    dowser.page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  });
  test.afterEach(() => expect(faults.splice(0)).toEqual([]));
  test.afterAll(() => dowser.dispose());
  return () => dowser;
}

/** Documents, Desktop and Downloads, named where Linux looks for them. */
export function makeUsualFolders(dowser: Dowser): void {
  const folders = { DOCUMENTS: 'Documents', DESKTOP: 'Desktop', DOWNLOAD: 'Downloads' };
  const lines = Object.entries(folders).map(([key, name]) => `XDG_${key}_DIR="${dowser.folder(name)}"\n`);
  dowser.folder('.config', { 'user-dirs.dirs': lines.join('') });
}

export const box = (page: Page): Locator => page.getByRole('combobox', { name: 'Search' });
export const rows = (page: Page): Locator => page.locator('#results').getByRole('option');
export const currentRow = (page: Page): Locator => page.locator('#results').getByRole('option', { selected: true });
export const sourceState = (page: Page): Locator => page.locator('.source-heading').getByRole('status');
export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key.replace('Mod', 'ControlOrMeta'));
}

/** Goes to the box from any screen, and puts a query in it. */
export async function search(page: Page, query: string): Promise<void> {
  await press(page, 'Mod+1');
  await expect(box(page)).toBeFocused();
  await press(page, 'Mod+a', 'Backspace');
  await page.keyboard.insertText(query);
}

/** Presses a key until the target has the focus, which shows that a keyboard can reach it. */
export async function reach(target: Locator, key = 'Tab'): Promise<void> {
  await expect(target).toBeAttached();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press(key);
  }
  throw new Error(`${key} does not reach ${target}`);
}

export async function activate(target: Locator, key = 'Enter'): Promise<void> {
  await reach(target);
  await target.page().keyboard.press(key);
}

export async function fill(field: Locator, text: string): Promise<void> {
  await reach(field);
  await press(field.page(), 'Mod+a');
  await field.page().keyboard.insertText(text);
}

/** Chooses from the menu or list that is open. */
export async function choose(page: Page, name: string | RegExp): Promise<void> {
  await reach(page.locator('.popover .menu-item').filter({ hasText: name }), 'ArrowDown');
  await press(page, 'Enter');
  await expect(page.locator('.popover')).toHaveCount(0);
}

export async function showTab(page: Page, name: string): Promise<void> {
  await reach(page.getByRole('tab', { selected: true }));
  await reach(page.getByRole('tab', { name }), 'ArrowRight');
}

export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    // The newer mode opens a second page, which Electron does not allow.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    // The themes differ in their colours alone.
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(
      serious.flatMap(({ nodes }) => nodes.map((node) => `${colorScheme}: ${node.html} ${node.failureSummary}`)),
    ).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: null });
}
