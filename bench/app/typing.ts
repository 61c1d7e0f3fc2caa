import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { percentile } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { figure } from '../harness/table.ts';
import { ANSWERS_THE_BOX, inWindow, toPaint } from './window.ts';

/** A quick typist's pace. */
const KEY_EVERY_MS = 100;

async function type(page: Page, queries: string[]): Promise<number[]> {
  const times: number[] = [];
  for (const query of queries) {
    // Typing over the last query, as people do.
    await page.locator('#query').selectText();
    for (const key of query) {
      const pace = delay(KEY_EVERY_MS);
      times.push(await toPaint(page, 'keydown', () => page.keyboard.type(key), ANSWERS_THE_BOX));
      await pace;
    }
  }
  return times;
}

/** Types half of the queries at rest, and the other half while the folder `more` is indexed into `data`. */
export function typingRows(data: string, queries: string[], more: string): Promise<Row[]> {
  return inWindow(data, async (page, api) => {
    const atRest = await type(page, queries.slice(0, queries.length / 2));

    const { id } = await api.addSource({ target: more });
    const indexing: number[] = [];
    for (const query of queries.slice(queries.length / 2)) {
      const times = await type(page, [query]);
      if ((await api.status()).sources.find((source) => source.id === id)?.state !== 'indexing') break;
      indexing.push(...times);
    }
    if (indexing.length === 0) throw new Error('Indexing ended before the first query was typed.');
    return [row('at rest', atRest, 50), row('while indexing', indexing, Math.round(2 * percentile(atRest, 95)))];
  });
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
