import type { SearchRequest } from '../../core/api/requests.ts';
import type { Hit, SearchResult } from '../../core/api/search.ts';
import { createStore } from '../ui/store.ts';
import { messageOf } from '../ui/toast.ts';

export interface Results {
  request: SearchRequest;
  /** The reply that held the first page, with its totals and facets. */
  summary: SearchResult;
  /** How many rows there are, loaded or not. */
  count: number;
  pageSize: number;
  pages: ReadonlyMap<number, Hit[]>;
}

interface FeedState {
  results?: Results;
  failure?: string;
  selected: number;
}

type Paging = Pick<Results, 'request' | 'pageSize'>;

export function pageOf({ pageSize }: Paging, row: number): number {
  return Math.floor(row / pageSize);
}

export function requestFor({ request, pageSize }: Paging, page: number): SearchRequest {
  return { ...request, offset: page * pageSize, limit: pageSize };
}

export function hitAt(results: Results | undefined, row: number): Hit | undefined {
  return results?.pages.get(pageOf(results, row))?.[row % results.pageSize];
}

/** A short page shows where the list really ends, which folded copies can put before the total. */
function resultsOf({ request, pageSize }: Paging, summary: SearchResult, pages: Map<number, Hit[]>): Results {
  let count = (summary.total ?? 0) + (summary.partialTotal ?? 0);
  for (const [page, hits] of pages) {
    if (hits.length < pageSize) count = Math.min(count, page * pageSize + hits.length);
  }
  return { request, pageSize, summary, count, pages };
}

function rowOf(results: Results, location: string | undefined): number | undefined {
  for (const [page, hits] of results.pages) {
    const index = hits.findIndex((hit) => hit.location === location);
    if (index >= 0) return page * results.pageSize + index;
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
  private wanted?: Paging;
  private stale = false;
  private inView = { first: 0, last: 0 };
  private working?: Promise<void>;

  constructor(search: Feed['search']) {
    this.search = search;
  }

  /** Whether the results are those of what was last asked for. */
  get isCurrent(): boolean {
    return this.state.get().results?.request === this.wanted?.request;
  }

  /** The old results stay until the new ones are there. Asking for nothing clears them. */
  ask(request: SearchRequest | undefined, pageSize: number): void {
    if (JSON.stringify(request) === JSON.stringify(this.wanted?.request)) return;
    this.wanted = request && { request, pageSize };
    if (!request) this.state.set({ selected: 0 });
    this.refresh();
  }

  /** Searches again, keeping the selection on its document. */
  refresh(): void {
    this.stale = true;
    this.work();
  }

  show(first: number, last: number): void {
    this.inView = { first, last };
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
    return this.isCurrent ? hitAt(results, selected) : undefined;
  }

  /** That of the selection, then those in view. */
  private pagesNeeded(paging: Paging): number[] {
    const first = pageOf(paging, this.inView.first);
    const inView = Array.from({ length: pageOf(paging, this.inView.last) - first + 1 }, (_, index) => first + index);
    return [pageOf(paging, this.state.get().selected), ...inView];
  }

  private work(): void {
    if (this.working || !this.wanted) return;
    const step = this.stale ? this.restart(this.wanted) : this.extend();
    this.working = step
      ?.catch((error): FeedState => ({ selected: 0, failure: messageOf(error) }))
      .then((state) => {
        // In one go, so that the engine has the next search before React draws this one.
        this.working = undefined;
        this.publish(state);
        this.work();
      });
  }

  private async restart(paging: Paging): Promise<FeedState> {
    this.stale = false;
    const isRepeat = this.isCurrent;
    const numbers = [...new Set(isRepeat ? [0, ...this.pagesNeeded(paging)] : [0])];
    const replies = await Promise.all(numbers.map((page) => this.search(requestFor(paging, page))));
    const results = resultsOf(paging, replies[0], new Map(numbers.map((page, index) => [page, replies[index].hits])));

    const before = this.state.get();
    if (!isRepeat) this.inView = { first: 0, last: 0 };
    const keepsPlace = isRepeat && before.selected > 0;
    const row = keepsPlace ? (rowOf(results, hitAt(before.results, before.selected)?.location) ?? before.selected) : 0;
    return { results, selected: row };
  }

  /** Fetches a page that is needed and missing, if there is one. */
  private extend(): Promise<FeedState> | undefined {
    const { results } = this.state.get();
    if (!results) return;
    const { pages, pageSize, count, summary } = results;
    const page = this.pagesNeeded(results).find((each) => !pages.has(each) && each * pageSize < count);
    if (page === undefined) return;
    return this.search(requestFor(results, page)).then(({ hits }) => ({
      results: resultsOf(results, summary, new Map(pages).set(page, hits)),
      selected: this.state.get().selected,
    }));
  }

  private publish(state: FeedState): void {
    const selected = Math.max(0, Math.min(state.selected, (state.results?.count ?? 0) - 1));
    if (this.wanted) this.state.set({ ...state, selected });
  }
}
