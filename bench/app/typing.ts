import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Source, Status } from '../../core/api/status.ts';
import { launchElectron } from '../../e2e/testing/electron.ts';
import { electronEnv } from '../../scripts/setup/electron.js';
import { root } from '../../scripts/setup/run.js';
import { percentile } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { figure } from '../harness/table.ts';

/** A quick typist's pace. */
const KEY_EVERY_MS = 100;

/**
 * Gives the time from the next key's event to the end of the first frame that shows the answer to the box's text.
 * It is a string because the TypeScript runner would add its helpers to a function.
 */
const NEXT_KEY = `void (window.painted = new Promise((done) => addEventListener('keydown', ({ timeStamp }) => {
  const observer = new MutationObserver(() => {
    if (document.querySelector('[data-query]')?.dataset.query !== document.querySelector('#query').value) return;
    observer.disconnect();
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - timeStamp);
      port2.postMessage(0);
    });
  });
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ['data-query'] });
}, { once: true, capture: true })))`;

async function type(page: Page, queries: string[]): Promise<number[]> {
  const times: number[] = [];
  for (const query of queries) {
    // Typing over the last query, as people do.
    await page.locator('#query').selectText();
    for (const key of query) {
      await page.evaluate(NEXT_KEY);
      const pace = delay(KEY_EVERY_MS);
      await page.keyboard.type(key);
      times.push(await page.evaluate<number>('painted'));
      await pace;
    }
  }
  return times;
}

/** Types half of the queries at rest, and the other half while the folder `more` is indexed into `data`. */
export async function typingRows(data: string, queries: string[], more: string): Promise<Row[]> {
  const app = await launchElectron([root], () => electronEnv({ DOWSER_DATA: data }));
  try {
    const page = await app.firstWindow();
    const call = <Result>(method: string, input?: object): Promise<Result> =>
      page.evaluate(`dowser.call('${method}', ${JSON.stringify(input)})`);
    await page.locator('#query').waitFor();
    await call('settled', {});
    const atRest = await type(page, queries.slice(0, queries.length / 2));

    const { id } = await call<Source>('addSource', { target: more });
    const indexing: number[] = [];
    for (const query of queries.slice(queries.length / 2)) {
      const times = await type(page, [query]);
      if ((await call<Status>('status')).sources.find((source) => source.id === id)?.state !== 'indexing') break;
      indexing.push(...times);
    }
    if (indexing.length === 0) throw new Error('Indexing ended before the first query was typed.');
    return [row('at rest', atRest, 50), row('while indexing', indexing, Math.round(2 * percentile(atRest, 95)))];
  } finally {
    await app.close();
  }
}

function row(when: string, times: number[], atMost: number): Row {
  const note = `${times.length} keys, median ${figure(percentile(times, 50))} ms`;
  return {
    work: `Key to paint, 95th percentile, ${when}`,
    unit: 'ms',
    dowser: percentile(times, 95),
    aim: { atMost },
    note,
  };
}
