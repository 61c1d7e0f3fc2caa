import { test as base } from '@playwright/test';
import { Dowser } from './testing/dowser.ts';

export { expect } from '@playwright/test';
export { Dowser };

/** Each test gets its own home and data folders, and whatever it started is stopped afterwards. */
export const test = base.extend<{ dowser: Dowser }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  dowser: async ({}, use, info) => {
    const dowser = new Dowser();
    await use(dowser);
    if (info.status !== info.expectedStatus) {
      await dowser.page?.screenshot({ path: info.outputPath('window.png'), timeout: 5_000 }).catch(() => {});
      await info.attach('output', { body: dowser.output });
    }
    await dowser.dispose();
  },
});
