// The pages still to visit: a queue for each host, and the hosts in turn.
import type { PageRecord } from '../records.ts';
import { hostOf } from '../urls.ts';

/** One host's share of the crawl. */
export class Lane {
  /** Its requests under way. */
  active = 0;
  /** How many it may have; one, until its address is known. */
  connections = 1;
  failuresInARow = 0;
  /** Why the rest of its pages are left for the next pass. */
  down?: string;
  readonly #depthFirst: boolean;
  #arrived: PageRecord[] = [];
  /** The next page is the last. */
  #waiting: PageRecord[] = [];

  constructor(depthFirst: boolean) {
    this.#depthFirst = depthFirst;
  }

  add(page: PageRecord): void {
    this.#arrived.push(page);
  }

  peek(): PageRecord | undefined {
    if (this.#depthFirst || this.#waiting.length === 0) {
      for (const page of this.#arrived.reverse()) this.#waiting.push(page);
      this.#arrived = [];
    }
    return this.#waiting.at(-1);
  }

  pop(): void {
    this.#waiting.pop();
  }
}

export class Frontier {
  readonly #depthFirst: boolean;
  readonly #lanes = new Map<string, Lane>();
  /** The lanes that have pages; the one served longest ago is first. */
  readonly #turns = new Set<Lane>();
  readonly #queued = new Set<PageRecord>();

  constructor(depthFirst: boolean) {
    this.#depthFirst = depthFirst;
  }

  get size(): number {
    return this.#queued.size;
  }

  laneOf(url: string): Lane {
    const lane = this.#lanes.get(hostOf(url)) ?? new Lane(this.#depthFirst);
    this.#lanes.set(hostOf(url), lane);
    return lane;
  }

  add(page: PageRecord): void {
    if (this.#queued.has(page)) return;
    const lane = this.laneOf(page.url);
    this.#queued.add(page);
    this.#turns.add(lane);
    lane.add(page);
  }

  /** The next page of the first host that has a free connection and whose next page is `ready`. */
  take(ready: (page: PageRecord, lane: Lane) => boolean): { page: PageRecord; lane: Lane } | undefined {
    for (const lane of this.#turns) {
      if (lane.active >= lane.connections) continue;
      const page = lane.peek();
      if (page && !ready(page, lane)) continue;
      this.#turns.delete(lane);
      if (!page) continue;
      this.#turns.add(lane);
      this.#queued.delete(page);
      lane.pop();
      return { page, lane };
    }
    return undefined;
  }
}
