// The window's one search: what is asked, how, and the rows that answer it.
import type { Ranking } from '../../core/api/search.ts';
import { query } from '../app/navigation.ts';
import { connection } from '../connection/connection.ts';
import { status } from '../connection/state.ts';
import { createStore } from '../ui/store.ts';
import { withoutUnfinishedFilter } from './completion.ts';
import { Feed } from './feed.ts';

export const feed = new Feed((request) => connection.call('search', request));

export const ranking = createStore<Ranking>('best');

/** The query for which the user turned down the spelling correction. */
export const literalQuery = createStore('');

function ask(): void {
  const text = withoutUnfinishedFilter(query.get(), status.get()?.sources ?? []);
  const literal = text === literalQuery.get();
  feed.ask(text.trim() ? { query: text, prefix: !/\s$/.test(text), rank: ranking.get(), literal } : undefined);
}

// Asking from here, and not from an effect, lets the engine work while React draws the new letter.
for (const store of [query, ranking, literalQuery]) store.subscribe(ask);
