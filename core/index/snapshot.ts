import type { GetOptions } from 'lmdb';
import type { AnalyzerName } from '../text/analyzer.ts';
import { type Bitset, fullBitset, hasBit, listBits, setBit } from './bitset.ts';
import { DamagedStoreError } from './errors.ts';
import { hashLocation } from './segment/labels.ts';
import { Segment } from './segment/segment.ts';
import { DELETED, type Manifest, type SegmentState, type Store } from './store/store.ts';
import type { IndexDocument, Item, Tables } from './types.ts';

/** A segment with its deletions at one revision. */
export class LiveSegment {
  private bits?: Bitset;
  private counts?: Map<number, number>;

  constructor(
    readonly segment: Segment,
    readonly state: SegmentState,
    private readonly deleted: () => Uint8Array | undefined,
  ) {}

  /** The documents that are not deleted. Callers must not change it. */
  get live(): Bitset {
    if (this.bits) return this.bits;
    const live = fullBitset(this.state.documents);
    if (this.state.deleted > 0) {
      const stored = this.deleted();
      if (stored?.length !== live.byteLength) throw new DamagedStoreError('a list of deletions is missing');
      const bytes = new Uint8Array(live.buffer);
      for (let i = 0; i < bytes.length; i++) bytes[i] &= ~stored[i];
    }
    this.bits = live;
    return live;
  }

  get documentsBySource(): Map<number, number> {
    if (this.counts) return this.counts;
    const sources = this.segment.column('source');
    const counts = new Map<number, number>();
    if (sources.min === sources.max) counts.set(sources.min, this.state.documents - this.state.deleted);
    else for (const doc of listBits(this.live)) counts.set(sources.get(doc), (counts.get(sources.get(doc)) ?? 0) + 1);
    this.counts = counts;
    return counts;
  }

  /** The live documents that belong to these items. */
  documentsOf(items: ReadonlySet<number>): number[] {
    const { min, max } = this.segment.header.columns.item;
    if (![...items].some((item) => item >= min && item <= max)) return [];
    const column = this.segment.column('item');
    const { live } = this;
    if (items.size === 1) return column.rowsWith([...items][0]).filter((doc) => hasBit(live, doc));
    return Array.from(listBits(live)).filter((doc) => items.has(column.get(doc)));
  }
}

export interface DocumentRef {
  /** Its segment's position in the snapshot. */
  part: number;
  doc: number;
}

export interface StoredDocument {
  document: IndexDocument;
  item: number;
  source: number;
}

const SIEVE_BITS = 1 << 16;
const EMPTY: Manifest = { revision: 0, analyzer: 'standard', nextItem: 1, nextSegment: 1, segments: [] };

/** The index as one commit left it. */
export class Snapshot implements Tables {
  readonly revision: number;
  readonly analyzer: AnalyzerName;
  readonly parts: LiveSegment[];
  readonly documents: number;
  readonly languages: number[];

  /** Takes over what `previous` has loaded of the segments that both have. */
  constructor(
    private readonly store?: Store,
    previous?: Snapshot,
    private readonly options?: GetOptions,
  ) {
    const manifest = store?.manifest() ?? EMPTY;
    const known = new Map(previous?.store === store ? previous?.parts.map((part) => [part.state.id, part]) : []);
    this.revision = manifest.revision;
    this.analyzer = manifest.analyzer;
    this.parts = manifest.segments.map((state) => {
      const before = known.get(state.id);
      if (before?.state.deleted === state.deleted) return before;
      const segment = before?.segment ?? new Segment(state, (store as Store).pagesOf(state.id, options));
      return new LiveSegment(segment, state, () => this.row(DELETED, String(state.id)));
    });
    this.documents = manifest.segments.reduce((sum, state) => sum + state.documents - state.deleted, 0);
    this.languages = [...new Set(this.parts.flatMap((part) => part.segment.header.languages))];
  }

  row<Value>(table: string, key: string): Value | undefined {
    return this.store?.row(table, key, this.options);
  }

  rows<Value>(table: string, prefix?: string): Iterable<{ key: string; value: Value }> {
    return this.store?.rows(table, prefix, this.options) ?? [];
  }

  item(location: string): Item | undefined {
    return this.store?.item(location, this.options);
  }

  items(): Iterable<Item> {
    return this.store?.items('', this.options) ?? [];
  }

  documentsBySource(): Map<number, number> {
    const totals = new Map<number, number>();
    for (const part of this.parts) {
      for (const [source, count] of part.documentsBySource) totals.set(source, (totals.get(source) ?? 0) + count);
    }
    return totals;
  }

  /** The live documents at a location: one, unless records share it. */
  locate(location: string): DocumentRef[] {
    return this.parts.flatMap(({ segment, live }, part) =>
      segment
        .locate(location)
        .filter((doc) => hasBit(live, doc))
        .map((doc) => ({ part, doc })),
    );
  }

  /** The same for many locations, in one pass. */
  locateAll(locations: string[]): DocumentRef[] {
    if (locations.length === 0) return [];
    const wanted = new Set(locations);
    const sieve = new Int32Array(SIEVE_BITS / 32);
    const hashes = new Set(locations.map(hashLocation));
    for (const hash of hashes) setBit(sieve, hash & (SIEVE_BITS - 1));
    return this.parts.flatMap(({ segment, live }, part) => {
      const column = segment.column('locationHash');
      const found: DocumentRef[] = [];
      for (let doc = 0; doc < segment.documents; doc++) {
        const isLikely = hasBit(sieve, column.get(doc) & (SIEVE_BITS - 1)) && hashes.has(column.get(doc));
        if (isLikely && hasBit(live, doc) && wanted.has(segment.labels.get(doc).location)) found.push({ part, doc });
      }
      return found;
    });
  }

  /** The live documents of some segments, of some items, or all of them. */
  *stored(which: { segments?: number[]; items?: number[] } = {}): Iterable<StoredDocument> {
    const items = which.items && new Set(which.items);
    for (const part of this.parts) {
      const { segment } = part;
      if (which.segments && !which.segments.includes(part.state.id)) continue;
      for (const doc of items ? part.documentsOf(items) : listBits(part.live)) {
        const item = segment.column('item').get(doc);
        yield { document: segment.document(doc), item, source: segment.column('source').get(doc) };
      }
    }
  }
}
