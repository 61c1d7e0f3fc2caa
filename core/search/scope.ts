import { hasBit } from '../index/bitset.ts';
import type { DocumentRef, Snapshot } from '../index/snapshot.ts';
import { type Matches, match } from './match/matcher.ts';
import { Terms } from './match/terms.ts';

export interface SearchContext {
  /** Names the sources, for facets and the `source:` filter. */
  sources?: { id: number; location: string }[];
  /** Everything is answered from these sources alone. */
  only?: number[];
  /** How often the user has opened each location. */
  opened?: Record<string, number>;
  /** Default: the present. */
  now?: Date;
}

/** What one request may see of one snapshot, and the terms that it has looked up. */
export class Scope {
  readonly terms: Terms;
  private seen?: Matches;

  constructor(
    readonly snapshot: Snapshot,
    readonly context: SearchContext,
  ) {
    this.terms = new Terms(snapshot, context.only && this.visible);
  }

  get visible(): Matches {
    if (this.seen) return this.seen;
    const live = this.snapshot.parts.map((part) => part.live);
    const { only } = this.context;
    this.seen = only
      ? match(new Terms(this.snapshot), { kind: 'filter', filter: { on: 'source', sources: only } }, live)
      : live;
    return this.seen;
  }

  get sources(): { id: number; location: string }[] {
    const { sources = [], only } = this.context;
    return only ? sources.filter((source) => only.includes(source.id)) : sources;
  }

  locate(location: string): DocumentRef[] {
    return this.snapshot.locate(location).filter(({ part, doc }) => hasBit(this.visible[part], doc));
  }
}
