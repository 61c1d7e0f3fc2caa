import { mkdirSync, rmSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import type { AnalyzerName } from '../text/analyzer.ts';
import { type Bitset, fullBitset, listBits, setBit } from './bitset.ts';
import { lengthOfCode } from './postings/layout.ts';
import { PAGE_BYTES } from './segment/pages.ts';
import { Segment } from './segment/segment.ts';
import { Snapshot } from './snapshot.ts';
import { copyStore } from './store/copy.ts';
import { chooseMerge } from './store/merge-policy.ts';
import {
  FORMAT_VERSION,
  fileBytes,
  type Pointer,
  pointerPath,
  readPointer,
  storeFiles,
  storePath,
} from './store/pointer.ts';
import { DELETED, type Manifest, type SegmentState, Store, SUPERSEDED } from './store/store.ts';
import type { BuiltSegment, Changes, Item, SegmentInfo, Tables } from './types.ts';

/** Compaction is worth it once free pages are this share of the used ones, and more than a few commits leave. */
const FREE_SHARE = 0.25;
const FREE_BYTES = 512 << 10;
/** LMDB holds a transaction's pages in memory, and keeps that memory afterwards. */
const PAGES_A_TRANSACTION = 2048;

/** Changes the index. Only the holder of the writer's lock may open one. Every change is durable when it returns. */
export class IndexWriter implements Tables {
  private store: Store;
  private pointer: Pointer;
  private current?: Snapshot;
  private nextItem: number;
  private nextSegment: number;

  private constructor(
    private readonly folder: string,
    analyzer: AnalyzerName,
  ) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const found = readPointer(folder);
    this.pointer = found ?? { format: FORMAT_VERSION, generation: 1, bytes: 0 };
    const path = storePath(folder, this.pointer.generation);
    this.removeFilesBut(found && path);
    this.store = new Store(path);
    try {
      const manifest = found
        ? this.store.manifest()
        : { revision: 1, analyzer, nextItem: 1, nextSegment: 1, segments: [] };
      this.nextItem = manifest.nextItem;
      this.nextSegment = manifest.nextSegment;
      this.recover(manifest);
    } catch (error) {
      void this.store.close();
      throw error;
    }
  }

  static open(folder: string, { analyzer = 'standard' }: { analyzer?: AnalyzerName } = {}): IndexWriter {
    return new IndexWriter(folder, analyzer);
  }

  newItemId(): number {
    return this.nextItem++;
  }

  /** Writes a segment that no reader sees until a commit names it. */
  stage({ bytes, info }: BuiltSegment): SegmentInfo {
    const id = this.nextSegment++;
    for (let page = 0; page * PAGE_BYTES < bytes.length; page += PAGES_A_TRANSACTION) {
      this.transact(() => this.store.appendPages(id, bytes, page, PAGES_A_TRANSACTION));
    }
    return { id, ...info };
  }

  discard(segments: SegmentInfo[]): void {
    this.transact(() => {
      for (const { id } of segments) this.store.removeSegment(id);
    });
  }

  commit({ segments = [], put = [], remove = [], rows = [] }: Changes): void {
    const { store } = this;
    this.change((snapshot) => {
      const dead = new Set<number>();
      const alive = new Set<number>();
      const retire = (location: string): void => {
        const old = store.item(location);
        if (!old) return;
        dead.add(old.id);
        alive.delete(old.id);
      };
      for (const location of remove) {
        retire(location);
        store.removeItem(location);
      }
      for (const item of put) {
        retire(item.location);
        store.setItem(item);
        dead.delete(item.id);
        alive.add(item.id);
      }
      for (const { table, key, value } of rows) store.setRow(table, key, value);
      return [
        ...snapshot.parts.flatMap((part) =>
          this.delete(part.segment, part.state, part.documentsOf(dead), () => part.live),
        ),
        ...segments.flatMap((info) => this.admit(info, alive)),
      ];
    });
  }

  planMerge({ purge = false } = {}): number[] | undefined {
    return chooseMerge(this.store.manifest().segments, purge);
  }

  /** Replaces segments with the staged ones that were built from their documents. */
  commitMerge(ids: number[], staged: SegmentInfo[]): void {
    this.change((snapshot) => {
      const alive = new Set<number>();
      for (const { segment, state, live } of snapshot.parts.filter((part) => ids.includes(part.state.id))) {
        const items = segment.column('item');
        for (const doc of listBits(live)) alive.add(items.get(doc));
        this.store.removeSegment(state.id);
      }
      const kept = snapshot.parts.map((part) => part.state).filter((state) => !ids.includes(state.id));
      return [...kept, ...staged.flatMap((info) => this.admit(info, alive))];
    });
  }

  item(location: string): Item | undefined {
    return this.store.item(location);
  }

  items(prefix?: string): Iterable<Item> {
    return this.store.items(prefix);
  }

  row<Value>(table: string, key: string): Value | undefined {
    return this.store.row(table, key);
  }

  rows<Value>(table: string, prefix?: string): Iterable<{ key: string; value: Value }> {
    return this.store.rows(table, prefix);
  }

  get bytesOnDisk(): number {
    return this.pointer.bytes;
  }

  get segments(): SegmentInfo[] {
    return this.store.manifest().segments;
  }

  /** The size of the file that a compaction would write. */
  get usedBytes(): number {
    return this.store.usedBytes();
  }

  get wantsCompaction(): boolean {
    const used = this.usedBytes;
    return this.pointer.bytes - used > used * FREE_SHARE + FREE_BYTES;
  }

  /** Moves everything to a new file without free pages. Readers follow when they next read. */
  compact(): void {
    const old = this.store;
    const generation = this.pointer.generation + 1;
    const path = storePath(this.folder, generation);
    let copy: Store | undefined;
    try {
      this.removeFilesBut(old.path);
      copy = copyStore(old, path);
      old.setRevision(SUPERSEDED);
      this.writePointer({ format: FORMAT_VERSION, generation, bytes: fileBytes(path) });
      this.store = copy;
      this.current = undefined;
    } finally {
      void (this.store === old ? copy : old)?.close();
      this.removeFilesBut(this.store.path);
    }
  }

  close(): Promise<void> {
    return this.store.close();
  }

  /** Drops what a crash left: segments that were never committed, and the mark of an unfinished compaction. */
  private recover(manifest: Manifest): void {
    const orphans = this.store.segmentIds().filter((id) => !manifest.segments.some((segment) => segment.id === id));
    if (this.pointer.bytes > 0 && orphans.length === 0 && this.store.revision() !== SUPERSEDED) return;
    this.transact(() => {
      for (const id of orphans) this.store.removeSegment(id);
      this.store.setManifest(manifest);
    });
  }

  /** Runs one transaction that gives the new list of segments. */
  private change(work: (snapshot: Snapshot) => SegmentState[]): void {
    this.transact(() => {
      this.current = new Snapshot(this.store, this.current);
      const { revision, analyzer } = this.current;
      const segments = work(this.current);
      const { nextItem, nextSegment } = this;
      this.store.setManifest({ revision: revision + 1, analyzer, nextItem, nextSegment, segments });
    });
  }

  private transact(work: () => void): void {
    this.store.transact(work);
    const bytes = fileBytes(this.store.path);
    if (bytes > this.pointer.bytes) this.writePointer({ ...this.pointer, bytes });
  }

  /** Brings in a staged segment, with only the documents of the `alive` items. */
  private admit(info: SegmentInfo, alive: Set<number>): SegmentState[] {
    const segment = new Segment(info, this.store.pagesOf(info.id));
    const items = segment.column('item');
    const dropped: number[] = [];
    for (let doc = 0; doc < info.documents; doc++) if (!alive.has(items.get(doc))) dropped.push(doc);
    return this.delete(segment, { ...info, deleted: 0, deletedWords: 0 }, dropped, () => fullBitset(info.documents));
  }

  /** Gives the segment's new state, or nothing if it has no documents left. */
  private delete(segment: Segment, state: SegmentState, docs: number[], live: () => Bitset): SegmentState[] {
    if (state.deleted + docs.length === state.documents) {
      this.store.removeSegment(state.id);
      return [];
    }
    if (docs.length === 0) return [state];
    const deleted = live().map((word) => ~word);
    let { deletedWords } = state;
    for (const doc of docs) {
      setBit(deleted, doc);
      deletedWords += Math.round(lengthOfCode(segment.lengths('lengths')[doc]));
    }
    this.store.setRow(DELETED, String(state.id), Buffer.from(deleted.buffer));
    return [{ ...state, deleted: state.deleted + docs.length, deletedWords }];
  }

  private writePointer(pointer: Pointer): void {
    writeFileAtomic.sync(pointerPath(this.folder), JSON.stringify(pointer), { mode: 0o600 });
    this.pointer = pointer;
  }

  private removeFilesBut(kept: string | undefined): void {
    for (const path of storeFiles(this.folder)) {
      if (path === kept || path === `${kept}-lock`) continue;
      try {
        rmSync(path, { force: true });
      } catch (error) {
        // Windows keeps a file that a reader still maps; it goes the next time.
        if (!['EBUSY', 'EPERM'].includes((error as NodeJS.ErrnoException).code as string)) throw error;
      }
    }
  }
}
