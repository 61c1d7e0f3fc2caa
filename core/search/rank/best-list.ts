import type { ScorePart } from '../../api/search.ts';
import type { DocumentRef } from '../../index/snapshot.ts';

export interface Scored extends DocumentRef {
  score: number;
  /** Orders equal scores. It comes from the location, so the order does not depend on how the index was built. */
  tie: number;
  parts?: ScorePart[];
}

export function byScore(a: Scored, b: Scored): number {
  return b.score - a.score || a.tie - b.tie || a.part - b.part || a.doc - b.doc;
}

/** Keeps the first `size` of what it is offered, in a heap with the last of them on top. */
export class BestList<Entry> {
  private readonly heap: Entry[] = [];

  constructor(
    private readonly size: number,
    private readonly compare: (a: Entry, b: Entry) => number,
  ) {}

  /** What a newcomer has to beat; undefined while there is room. */
  get last(): Entry | undefined {
    return this.heap.length < this.size ? undefined : this.heap[0];
  }

  offer(entry: Entry): void {
    const { heap, compare } = this;
    let at = heap.length;
    if (at < this.size) {
      for (; at > 0 && compare(entry, heap[(at - 1) >> 1]) > 0; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
      heap[at] = entry;
    } else if (at > 0 && compare(entry, heap[0]) < 0) this.sink(entry);
  }

  /** Leaves the list empty. */
  sorted(): Entry[] {
    const { heap } = this;
    const sorted = new Array<Entry>(heap.length);
    while (heap.length > 0) {
      sorted[heap.length - 1] = heap[0];
      const moved = heap.pop() as Entry;
      if (heap.length > 0) this.sink(moved);
    }
    return sorted;
  }

  /** Puts an entry in place of the one on top. */
  private sink(entry: Entry): void {
    const { heap, compare } = this;
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = child * 2 + 1) {
      if (child + 1 < heap.length && compare(heap[child + 1], heap[child]) > 0) child++;
      if (compare(heap[child], entry) <= 0) break;
      heap[at] = heap[child];
    }
    heap[at] = entry;
  }
}
