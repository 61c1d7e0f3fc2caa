import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Source } from '../../api/status.ts';
import { typeOf } from '../../extract/formats.ts';
import type { GateOptions } from '../../folders/gate.ts';
import { describeAccessError } from '../../folders/roots.ts';
import { changedAt, type Entry } from '../../folders/walk.ts';
import type { Item } from '../../index/types.ts';
import type { BuildOptions, Built, Intake } from '../indexer/source-kind.ts';
import { ReadFailure } from '../pool/failure.ts';
import { type FileNotes, type RecordsJob, TALLY } from '../pool/jobs.ts';
import type { Meter } from './meter.ts';
import { needsOpening } from './order.ts';
import { readingOf, readStamp, writeStamp } from './stamps.ts';
import type { Change } from './survey.ts';
import { notesOf, notesRow } from './tables.ts';

/** A records file is shared among workers in parts of at least this size. */
const SMALLEST_PART = 4 * 2 ** 20;

export interface FileContext {
  source: Source;
  rules: GateOptions;
  intake: Intake;
  workers: number;
  meter?: Meter;
}

/** Brings one change into the index. Says whether the file had a problem. */
export async function readChange(context: FileContext, change: Change, options: BuildOptions): Promise<boolean> {
  const { source, intake } = context;
  const { entry, old, copyOf } = change;
  const copied = copyOf && (await copy(context, entry, copyOf, options));
  const built = copied ?? (await read(context, entry, options));
  const { gated, swapped, ...notes } = built.result;
  if (swapped && changedAt(entry.path) === entry.changed) {
    // It is back already, and no later look would see a change.
    built.discard();
    return readChange(context, { entry, old }, options);
  }
  if (notes.problems && !entry.error && !existsSync(entry.path)) {
    // It went, or its drive did, while it waited. The next look will tell which.
    built.discard();
    return false;
  }
  const replaces = copyOf?.location === entry.path ? undefined : copyOf;
  const rows = [old, replaces].flatMap((item) => (item && notesOf(intake.records, item) ? [notesRow(item)] : []));
  if (Object.keys(notes).length > 0) rows.push(notesRow({ source: source.id, location: entry.path }, notes));
  // A stamp that fits no file has it read again at the next look.
  built.keep(writeStamp(swapped ? { ...entry, size: -1, modified: -1 } : entry, source, gated), { rows, replaces });
  return notes.problems !== undefined;
}

/** Gives nothing if the item has left the index meanwhile. */
async function copy(
  { intake }: FileContext,
  entry: Entry,
  item: Item,
  options: BuildOptions,
): Promise<Built<FileNotes> | undefined> {
  const notes = { ...notesOf(intake.records, item), gated: readStamp(item).rules !== '' };
  const move = { from: item.location, to: entry.path };
  const built = await intake.build(entry.path, { kind: 'copy', item: item.id, move }, options).catch(onlyReadFailure);
  if (built instanceof ReadFailure) return undefined;
  if (built.result.documents > 0) return { ...built, result: notes };
  built.discard();
  return undefined;
}

async function read(context: FileContext, entry: Entry, options: BuildOptions): Promise<Built<FileNotes>> {
  const { source, intake, rules } = context;
  const { path, modified, changed, size, kind, error } = entry;
  const reading = readingOf(entry, source);
  let reason = error && describeAccessError(error);
  if (reading === 'records' || needsOpening({ entry })) {
    const building =
      reading === 'records'
        ? readRecordsFile(context, entry, options)
        : intake.build(path, { kind: 'file', path, modified, size, changed, rules }, options);
    const built = await building.catch(onlyReadFailure);
    if (!(built instanceof ReadFailure)) return reading === 'picture' ? awaitingOcr(built) : built;
    reason = built.message;
  }
  const type = kind === 'folder' || kind === 'mount' ? 'folder' : typeOf(basename(path));
  const built = await intake.build(path, { kind: 'name', path, type, modified, size }, { ...options, cost: 0 });
  if (reason) return { ...built, result: { problems: [{ reason }] } };
  return reading === 'picture' ? awaitingOcr(built) : built;
}

function awaitingOcr(built: Built<FileNotes>): Built<FileNotes> {
  return { ...built, result: { ...built.result, needsOcr: true } };
}

async function readRecordsFile(
  { intake, workers, meter }: FileContext,
  entry: Entry,
  options: BuildOptions,
): Promise<Built<FileNotes>> {
  const { path, modified, size } = entry;
  const parts = Math.max(1, Math.min(workers, Math.floor(size / SMALLEST_PART)));
  const cut = (part: number): number => Math.floor((size * part) / parts);
  const jobs = Array.from({ length: parts }, (_, part): RecordsJob => {
    const tally = new Float64Array(new SharedArrayBuffer(TALLY.length * Float64Array.BYTES_PER_ELEMENT));
    return { kind: 'records', path, modified, range: { start: cut(part), end: cut(part + 1) }, tally };
  });
  const sum = (at: number): number => jobs.reduce((total, { tally }) => total + tally[at], 0);
  meter?.follow(() => ({ records: sum(TALLY.records), share: sum(TALLY.characters) / size }));
  const built = await intake.buildParts(path, jobs, options);
  const problems = built.result.flatMap((notes) => notes.problems ?? []);
  return { ...built, result: problems.length > 0 ? { problems } : {} };
}

export function onlyReadFailure(error: unknown): ReadFailure {
  if (error instanceof ReadFailure) return error;
  throw error;
}
