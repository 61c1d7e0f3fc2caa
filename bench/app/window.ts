// Drives Dowser's real window, and times it from an event to the paint that answers it.
import type { Page } from '@playwright/test';
import type { Api } from '../../core/api/contract.ts';
import { remoteApi } from '../../core/api/dispatch.ts';
import { launchElectron } from '../../e2e/testing/electron.ts';
import { electronEnv, findElectron } from '../../scripts/setup/electron.js';
import { root } from '../../scripts/setup/run.js';
import { Skipped } from '../harness/suite.ts';

/** Code for the page is written as strings, because the TypeScript runner would add its helpers to a function. */
export const ANSWERS_THE_BOX = `document.querySelector('[data-query]')?.dataset.query === document.querySelector('#query').value`;

export function needElectron(): void {
  if (!findElectron()) throw new Skipped('needs Electron, which `npm test` installs');
}

/** Starts the app, and hands over its window once it has checked its sources. */
export async function inWindow<Result>(data: string, use: (page: Page, api: Api) => Promise<Result>): Promise<Result> {
  const app = await launchElectron([root], () => electronEnv({ DOWSER_DATA: data }));
  try {
    const page = await app.firstWindow();
    const api = remoteApi((method, input) => page.evaluate(`dowser.call('${method}', ${JSON.stringify(input)})`));
    await page.locator('#query').waitFor();
    await api.settled({});
    return await use(page, api);
  } finally {
    await app.close();
  }
}

/** The time from the `event` that `act` causes to the end of the first frame in which `condition` holds. */
export async function toPaint(
  page: Page,
  event: string,
  act: () => Promise<unknown>,
  condition: string,
): Promise<number> {
  await page.evaluate(`void (window.painted = new Promise((done, fail) => addEventListener('${event}', ({ timeStamp }) => {
    const patience = setTimeout(fail, 60_000, new Error('The window never answered.'));
    const observer = new MutationObserver(() => {
      if (!(${condition})) return;
      observer.disconnect();
      clearTimeout(patience);
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now() - timeStamp);
        port2.postMessage(0);
      });
    });
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ['data-query'] });
  }, { once: true, capture: true })))`);
  await act();
  return page.evaluate<number>('painted');
}
