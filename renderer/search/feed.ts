import type { SearchRequest } from '../../core/api/requests.ts';
import type { Hit, SearchResult } from '../../core/api/search.ts';
import { createStore } from '../ui/store.ts';
import { messageOf } from '../ui/toast.ts';

const PAGE_SIZE = 20;

export interface Results {
  request: SearchRequest;
  /** The reply that held the first page, with its totals and facets. */
  summary: SearchResult;
  /** How many rows there are, loaded or not. */
  count: number;
  pages: ReadonlyMap<number, Hit[]>;
}

export interface FeedState {
  results?: Results;
  failure?: string;
  selected: number;
}

export function pageOf(row: number): number {
  return Math.floor(row / PAGE_SIZE);
}

export function requestFor(request: SearchRequest, page: number): SearchRequest {
  return { ...request, offset: page * PAGE_SIZE, limit: PAGE_SIZE };
}

export function hitAt(results: Results | undefined, row: number): Hit | undefined {
  return results?.pages.get(pageOf(row))?.[row % PAGE_SIZE];
}

/** A short page shows where the list really ends, which folded copies can put before the total. */
function resultsOf(request: SearchRequest, summary: SearchResult, pages: Map<number, Hit[]>): Results {
  let count = (summary.total ?? 0) + (summary.partialTotal ?? 0);
  for (const [page, hits] of pages) {
    if (hits.length < PAGE_SIZE) count = Math.min(count, page * PAGE_SIZE + hits.length);
  }
  return { request, summary, count, pages };
}

function rowOf(results: Results, location: string | undefined): number | undefined {
  for (const [page, hits] of results.pages) {
    const index = hits.findIndex((hit) => hit.location === location);
    if (index >= 0) return page * PAGE_SIZE + index;
  }
}

/**
 * The rows of the current search, fetched a page at a time as they come into view.
 * One search is under way at a time. So replies cannot overtake each other, and keys that are typed
 * during a slow one cost a single search between them.
 */
export class Feed {
  readonly state = createStore<FeedState>({ selected: 0 });
  private readonly search: (request: SearchRequest) => Promise<SearchResult>;
  private wanted?: SearchRequest;
  private stale = false;
  private inView = [0];
  private working?: Promise<void>;

  constructor(search: Feed['search']) {
    this.search = search;
  }

  /** The old results stay until the new ones are there. Asking for nothing clears them. */
  ask(request: SearchRequest | undefined): void {
    if (JSON.stringify(request) === JSON.stringify(this.wanted)) return;
    this.wanted = request;
    if (!request) this.state.set({ selected: 0 });
    this.refresh();
  }

  /** Searches again, keeping the selection on its document. */
  refresh(): void {
    this.stale = true;
    this.work();
  }

  show(firstRow: number, lastRow: number): void {
    const first = pageOf(firstRow);
    this.inView = Array.from({ length: pageOf(lastRow) - first + 1 }, (_, index) => first + index);
    this.work();
  }

  select(row: number): void {
    this.publish({ ...this.state.get(), selected: row });
    this.work();
  }

  /** The selected hit of what was last asked for, so that a quick Enter never opens an older query's. */
  async selectedHit(): Promise<Hit | undefined> {
    while (this.working && !this.currentHit()) await this.working;
    return this.currentHit();
  }

  private currentHit(): Hit | undefined {
    const { results, selected } = this.state.get();
    return results?.request === this.wanted ? hitAt(results, selected) : undefined;
  }

  private work(): void {
    const request = this.wanted;
    if (this.working || !request) return;
    const { results, selected } = this.state.get();
    const isMissing = (page: number): boolean => !results?.pages.has(page) && page * PAGE_SIZE < (results?.count ?? 0);
    const missing = [pageOf(selected), ...this.inView].find(isMissing);
    let step: Promise<void>;
    if (this.stale) step = this.restart(request);
    else if (results && missing !== undefined) step = this.extend(results, missing);
    else return;

    this.working = step
      .catch((error) => this.publish({ selected: 0, failure: messageOf(error) }))
      .finally(() => {
        this.working = undefined;
        this.work();
      });
  }

  private async restart(request: SearchRequest): Promise<void> {
    this.stale = false;
    const isRepeat = this.state.get().results?.request === request;
    const numbers = [...new Set(isRepeat ? [0, pageOf(this.state.get().selected), ...this.inView] : [0])];
    const replies = await Promise.all(numbers.map((page) => this.search(requestFor(request, page))));
    const results = resultsOf(request, replies[0], new Map(numbers.map((page, index) => [page, replies[index].hits])));

    const before = this.state.get();
    if (!isRepeat) this.inView = [0];
    const keepsPlace = isRepeat && before.selected > 0;
    const row = keepsPlace ? (rowOf(results, hitAt(before.results, before.selected)?.location) ?? before.selected) : 0;
    this.publish({ results, selected: row });
  }

  private async extend({ request, summary, pages }: Results, page: number): Promise<void> {
    const { hits } = await this.search(requestFor(request, page));
    const results = resultsOf(request, summary, new Map(pages).set(page, hits));
    this.publish({ results, selected: this.state.get().selected });
  }

  private publish(state: FeedState): void {
    const selected = Math.max(0, Math.min(state.selected, (state.results?.count ?? 0) - 1));
    if (this.wanted) this.state.set({ ...state, selected });
  }
}
