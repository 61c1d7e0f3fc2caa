import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Source } from '../../api/status.ts';
import { Gate, type GateOptions } from '../../folders/gate.ts';
import { asFolder } from '../../folders/paths.ts';
import { RULES } from '../../folders/rules.ts';
import { type Entry, entryOf, type Skip, walk } from '../../folders/walk.ts';
import type { Item } from '../../index/types.ts';
import type { PassRequest, Records } from '../indexer/source-kind.ts';
import { isUnchanged, readStamp } from './stamps.ts';
import { allNotes } from './tables.ts';

const ENTRIES_A_TURN = 2000;

export interface Change {
  entry: Entry;
  /** What is at its location in the index now. */
  old?: Item;
  /** An item that already holds its text. */
  copyOf?: Item;
}

export interface Findings {
  changes: Change[];
  vanished: Item[];
  skipped: Record<string, number>;
}

export interface SurveyPlan {
  source: Source;
  rules: GateOptions;
  records: Records;
  /** Where the source was before it was pointed at a new place. */
  formerRoot?: string;
  request: PassRequest;
  /** Hears how many changes have been found so far. */
  counted(changes: number): void;
}

/** Compares the disk with the index, opening no file. */
export async function survey(plan: SurveyPlan): Promise<Findings> {
  const { source, request } = plan;
  const gate = new Gate(plan.rules);
  const starts = request.paths ?? [source.location];
  const known = knownItems(plan, starts);
  const failed = request.mode === 'retry' ? failedLocations(plan) : undefined;
  const changes: Change[] = [];
  const skipped: Record<string, number> = {};
  const count = (rule: string): void => {
    skipped[rule] = (skipped[rule] ?? 0) + 1;
  };
  /** Folders that are out of reach, and not deleted. */
  const away = new Set<string>();

  let seen = 0;
  for (const start of starts) {
    for (const entry of source.kind === 'folder' ? walk(gate, start) : lookAtFile(start)) {
      if (++seen % ENTRIES_A_TURN === 0) {
        plan.counted(changes.length);
        await yieldToEvents();
        request.signal.throwIfAborted();
      }
      if ('rule' in entry) {
        count(entry.rule);
        continue;
      }
      if (entry.kind === 'placeholder') count(RULES.placeholder);
      const old = known.get(entry.path);
      known.delete(entry.path);
      const stamp = old && readStamp(old);
      const unmounted = stamp?.reading === 'mount' && entry.kind === 'folder' && entry.empty;
      if (entry.error || unmounted) away.add(entry.path);
      if (unmounted || (entry.kind === 'unknown' && (old || entry.path === start))) continue;
      if (!stamp || !isUnchanged(stamp, entry, source) || failed?.has(entry.path)) changes.push({ entry, old });
      else if (old.source !== source.id) changes.push({ entry, old, copyOf: old });
    }
  }
  const vanished = [...known.values()].filter(({ location }) => !isBelow(location, away));
  return { changes, vanished, skipped };
}

function lookAtFile(path: string): (Entry | Skip)[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() || stats?.isSymbolicLink() ? [entryOf(path, stats)] : [];
}

function isBelow(path: string, folders: Set<string>): boolean {
  if (folders.size === 0) return false;
  const parent = dirname(path);
  return parent !== path && (folders.has(parent) || isBelow(parent, folders));
}

/** The items that this source answers for, at or below the starts. */
function knownItems({ source, records, rules, formerRoot }: SurveyPlan, starts: string[]): Map<string, Item> {
  const nested = new Set(rules.nested);
  const known = new Map<string, Item>();
  const collect = (start: string, belongs: (item: Item) => boolean): void => {
    const own = records.item(start);
    if (own && belongs(own)) known.set(start, own);
    for (const item of records.items(asFolder(start))) if (belongs(item)) known.set(item.location, item);
  };
  const answersFor = (item: Item): boolean => {
    const isFolder = (): boolean => /^(?:folder|mount|unreadable)$/.test(readStamp(item).reading);
    // A folder source's own name is an item of the source around it.
    if (item.location === source.location) return source.kind !== 'folder' || !isFolder();
    return nested.has(item.location) ? isFolder() : !isBelow(item.location, nested);
  };
  for (const start of starts) collect(start, answersFor);
  if (formerRoot) collect(formerRoot, (item) => item.source === source.id);
  return known;
}

function failedLocations({ records, source }: SurveyPlan): Set<string> {
  return new Set(
    [...allNotes(records, source.id)].filter(({ notes }) => notes.problems).map(({ location }) => location),
  );
}
