import { createRequire } from 'node:module';
import type { Database, GetOptions, RootDatabase } from 'lmdb';
import type { AnalyzerName } from '../../text/analyzer.ts';
import { DamagedStoreError } from '../errors.ts';
import { PAGE_BYTES, type PageSource } from '../segment/pages.ts';
import type { Item, SegmentInfo, Tables } from '../types.ts';
import { hasGarbageHeader } from './pointer.ts';

const require = createRequire(import.meta.url);

export interface SegmentState extends SegmentInfo {
  deleted: number;
  deletedWords: number;
}

/** Which segments make up the index. A commit replaces it. */
export interface Manifest {
  revision: number;
  analyzer: AnalyzerName;
  nextItem: number;
  nextSegment: number;
  segments: SegmentState[];
}

/** A page's key is its segment's id times this, plus its number, so that writing a segment appends. */
const PAGES_PER_SEGMENT = 2 ** 20;

// The index's own tables. Their names cannot be those of side tables.
const ITEMS = '.items';
export const DELETED = '.deleted';
const STATE = '.state';
const MANIFEST = 'segments';

/** Small enough to read on every search. It is negative in a file that compaction is replacing. */
const REVISION_KEY = 0;
export const SUPERSEDED = -1;

/** LMDB keys hold 1,978 bytes. A longer key is cut here and ends in its hash; the row then holds the whole key. */
const MAX_KEY_BYTES = 1800;
const LONG_KEY = 0xff;
/** Errors that mean the file's content is wrong: page not found, corrupted, panic, version, invalid, incompatible. */
const DAMAGE_CODES = new Set([-30797, -30796, -30795, -30794, -30793, -30784]);

function rowKey(table: string, key: string): Buffer {
  const bytes = Buffer.from(`${table}\0${key}`);
  if (bytes.length <= MAX_KEY_BYTES) return bytes;
  const hash = (require('node:crypto') as typeof import('node:crypto')).createHash('sha256').update(bytes).digest();
  return Buffer.concat([bytes.subarray(0, MAX_KEY_BYTES), Buffer.of(LONG_KEY), hash]);
}

function asDamage(error: unknown): unknown {
  const { code, message } = error as { code?: number; message: string };
  const isDamage =
    DAMAGE_CODES.has(code as number) || /MDB_(INVALID|CORRUPTED|PAGE_NOTFOUND)|Database not found/.test(message);
  return isDamage ? new DamagedStoreError('its file is not a sound store') : error;
}

/** One LMDB file: the pages of segments, and rows of tables. */
export class Store implements Tables {
  /** Goes up with each change that this thread makes to any store. */
  static commitsInThread = 0;
  readonly pageDb: Database<Buffer, number>;
  readonly rowDb: Database<unknown, Buffer>;
  private readonly root: RootDatabase;

  /** Threads of a process share the first one's way of opening a file, so `readOnly` suits only those that never write. */
  constructor(
    readonly path: string,
    readOnly = false,
  ) {
    // The CommonJS build is one file, which loads in half the time.
    const { open }: typeof import('lmdb') = require('lmdb');
    const options = { path, readOnly, pageSize: 4096, maxReaders: 512, overlappingSync: false, permissionsMode: 0o600 };
    let root: RootDatabase | undefined;
    try {
      if (hasGarbageHeader(path)) throw new DamagedStoreError('its file is not a sound store');
      this.root = root = open(options);
      this.pageDb = root.openDB({ name: 'pages', encoding: 'binary' });
      this.rowDb = root.openDB({ name: 'rows', keyEncoding: 'binary' });
      if (!this.pageDb || !this.rowDb) throw new DamagedStoreError('its file is not a sound store');
    } catch (error) {
      void root?.close();
      throw asDamage(error);
    }
  }

  /** Later reads see the newest commit. */
  refresh(): void {
    this.root.resetReadTxn();
  }

  /** Reads with these options see the present state until `transaction.done()`. */
  pin(): Required<Pick<GetOptions, 'transaction'>> {
    // biome-ignore lint/correctness/useHookAtTopLevel: an LMDB method, not a React hook
    return { transaction: this.root.useReadTransaction() };
  }

  transact<Result>(work: () => Result): Result {
    Store.commitsInThread++;
    return this.root.transactionSync(work);
  }

  revision(): number {
    const bytes = this.pageDb.getBinaryFast(REVISION_KEY);
    if (!bytes) throw new DamagedStoreError('its list of segments is missing');
    return bytes.readDoubleLE(0);
  }

  setRevision(revision: number): void {
    this.pageDb.putSync(REVISION_KEY, Buffer.from(Float64Array.of(revision).buffer));
  }

  manifest(): Manifest {
    const manifest = this.row<Manifest>(STATE, MANIFEST);
    if (!Array.isArray(manifest?.segments)) throw new DamagedStoreError('its list of segments is missing');
    return manifest;
  }

  setManifest(manifest: Manifest): void {
    this.setRow(STATE, MANIFEST, manifest);
    this.setRevision(manifest.revision);
  }

  pagesOf(segment: number, options?: GetOptions): PageSource {
    const first = segment * PAGES_PER_SEGMENT;
    const db = this.pageDb as unknown as { getBinaryFast(key: number, options?: GetOptions): Buffer | undefined };
    return (page) => {
      const bytes = db.getBinaryFast(first + page, options);
      if (!bytes) throw new DamagedStoreError('a segment lacks a page');
      return bytes;
    };
  }

  /** Writes some of a segment's pages, which must come in order and within `transact`. */
  appendPages(segment: number, bytes: Uint8Array, first: number, count: number): void {
    // lmdb gets a wrong address for shared memory, and would store what lies there. In a transaction it copies at once.
    const copy = Buffer.allocUnsafeSlow(PAGE_BYTES);
    for (let page = first; page < first + count && page * PAGE_BYTES < bytes.length; page++) {
      const piece = bytes.subarray(page * PAGE_BYTES, (page + 1) * PAGE_BYTES);
      copy.set(piece);
      this.pageDb.putSync(segment * PAGES_PER_SEGMENT + page, copy.subarray(0, piece.length), { append: true });
    }
  }

  removeSegment(segment: number): void {
    for (let key = segment * PAGES_PER_SEGMENT; this.pageDb.removeSync(key); key++);
    this.setRow(DELETED, String(segment), undefined);
  }

  /** The ids of all segments that have pages, committed or not. */
  segmentIds(): number[] {
    const ids: number[] = [];
    for (;;) {
      const [key] = this.pageDb.getKeys({ start: ((ids.at(-1) ?? 0) + 1) * PAGES_PER_SEGMENT, limit: 1 });
      if (key === undefined) return ids;
      ids.push(Math.floor(key / PAGES_PER_SEGMENT));
    }
  }

  row<Value>(table: string, key: string, options?: GetOptions): Value | undefined {
    const bytes = rowKey(table, key);
    const stored = this.rowDb.get(bytes, options);
    return (bytes.length > MAX_KEY_BYTES ? (stored as [string, Value] | undefined)?.[1] : stored) as Value | undefined;
  }

  *rows<Value>(table: string, prefix = '', options?: GetOptions): Iterable<{ key: string; value: Value }> {
    const start = Buffer.from(`${table}\0${prefix}`).subarray(0, MAX_KEY_BYTES);
    const end = Buffer.concat([start, Buffer.alloc(40, LONG_KEY)]);
    const keyStart = Buffer.byteLength(table) + 1;
    for (const row of this.rowDb.getRange({ start, end, ...options })) {
      const isLong = row.key.length > MAX_KEY_BYTES;
      const [key, value] = isLong
        ? (row.value as [string, Value])
        : [row.key.toString('utf8', keyStart), row.value as Value];
      if (key.startsWith(prefix)) yield { key, value };
    }
  }

  setRow(table: string, key: string, value: unknown): void {
    const bytes = rowKey(table, key);
    if (value === undefined) this.rowDb.removeSync(bytes);
    else this.rowDb.putSync(bytes, bytes.length > MAX_KEY_BYTES ? [key, value] : value);
  }

  item(location: string, options?: GetOptions): Item | undefined {
    const row = this.row<ItemRow>(ITEMS, location, options);
    return row && itemOf(location, row);
  }

  *items(prefix = '', options?: GetOptions): Iterable<Item> {
    for (const { key, value } of this.rows<ItemRow>(ITEMS, prefix, options)) yield itemOf(key, value);
  }

  setItem({ location, id, source, stamp }: Item): void {
    this.setRow(ITEMS, location, [id, source, stamp] satisfies ItemRow);
  }

  removeItem(location: string): void {
    this.setRow(ITEMS, location, undefined);
  }

  /** The size that the file would have without its free pages. */
  usedBytes(): number {
    return [this.pageDb, this.rowDb].reduce((sum, db) => {
      const stats = db.getStats() as Record<string, number>;
      return sum + (stats.treeBranchPageCount + stats.treeLeafPageCount + stats.overflowPages) * stats.pageSize;
    }, 0);
  }

  close(): Promise<void> {
    return this.root.close();
  }
}

type ItemRow = [id: number, source: number, stamp: string];

function itemOf(location: string, [id, source, stamp]: ItemRow): Item {
  return { location, id, source, stamp };
}
