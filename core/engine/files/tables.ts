// The rows that folders and files keep beside the index.
import type { Item, RowChange, Tables } from '../../index/types.ts';
import type { FileNotes } from '../pool/jobs.ts';

const ROOTS = 'roots';
const NOTES = 'file-notes';

/** What the last full pass found. */
export interface RootRecord {
  /** Differs from the source's location once that has been pointed at a new place. */
  root: string;
  identity: string;
  skipped: Record<string, number>;
}

export function rootRecord(tables: Tables, source: number): RootRecord | undefined {
  return tables.row(ROOTS, String(source));
}

export function rootRow(source: number, value?: RootRecord): RowChange {
  return { table: ROOTS, key: String(source), value };
}

type Place = Pick<Item, 'source' | 'location'>;

export function notesOf(tables: Tables, { source, location }: Place): FileNotes | undefined {
  return tables.row(NOTES, `${source}:${location}`);
}

export function notesRow({ source, location }: Place, value?: FileNotes): RowChange {
  return { table: NOTES, key: `${source}:${location}`, value };
}

export function* allNotes(tables: Tables, source: number): Iterable<{ location: string; notes: FileNotes }> {
  const prefix = `${source}:`;
  for (const { key, value } of tables.rows<FileNotes>(NOTES, prefix)) {
    yield { location: key.slice(prefix.length), notes: value };
  }
}
