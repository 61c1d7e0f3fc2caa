// The window's one search: what is asked, how, and the rows that answer it.
import type { Ranking } from '../../core/api/search.ts';
import { query } from '../app/navigation.ts';
import { connection, isLauncher } from '../connection/connection.ts';
import { status } from '../connection/state.ts';
import { createStore } from '../ui/store.ts';
import { withoutUnfinishedFilter } from './completion.ts';
import { Feed } from './feed.ts';
import { rowsFilling } from './rows.ts';

export const feed = new Feed(async (request) => {
  const result = await connection.call('search', request);
  // A page at rest gets no frames, and the first takes a while to come. It can be on its way while React renders.
  requestAnimationFrame(() => {});
  return result;
});

export const ROW_HEIGHT = isLauncher ? 76 : 94;

/** Of the box and the footer, which every window has. */
const BARS_HEIGHT = 94;

/** The most that the list can have, for when it cannot be measured yet. */
export function listHeight(): number {
  return Math.max(0, innerHeight - BARS_HEIGHT);
}

export const ranking = createStore<Ranking>('best');

/** The query for which the user turned down the spelling correction. */
export const literalQuery = createStore('');

function ask(): void {
  const text = withoutUnfinishedFilter(query.get(), status.get()?.sources ?? []);
  const literal = text === literalQuery.get();
  const request = { query: text, prefix: !/\s$/.test(text), rank: ranking.get(), literal };
  // Each hit costs a snippet, so a page is no more than fills the window.
  feed.ask(text.trim() ? request : undefined, rowsFilling(listHeight(), ROW_HEIGHT));
}

// Asking from here, and not from an effect, lets the engine work while React draws the new letter.
for (const store of [query, ranking, literalQuery]) store.subscribe(ask);
