import { lstatSync, type Stats } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Gate, Opened, Scope } from './gate.ts';
import { isPlaceholder } from './placeholders.ts';
import { RULES } from './rules.ts';

/** Something that the gate lets in. A walk finds all this without opening it. */
export interface Entry {
  path: string;
  /** A `mount` is a folder on another file system than its parent. `unknown` could not even be looked at. */
  kind: 'file' | 'placeholder' | 'link' | 'folder' | 'mount' | 'unknown';
  size: number;
  modified: number;
  /** When it last changed in any way, which no program can set back. */
  changed: number;
  /** Stays the same when it is moved within its file system. */
  identity: string;
  /** The code of the error that kept the walk out. What is indexed at or below it should stay. */
  error?: string;
  empty?: boolean;
}

export interface Skip {
  path: string;
  rule: string;
}

export function identityOf(stats: Stats): string {
  // Inode numbers are used again at once, and device numbers change between boots.
  return `${stats.ino}-${Math.round(stats.birthtimeMs) || stats.dev}`;
}

export function entryOf(path: string, stats: Stats): Entry {
  return {
    path,
    kind: kindOf(path, stats),
    size: stats.isFile() ? stats.size : 0,
    // Whole numbers are several times quicker to write into a stamp and to read back.
    modified: Math.round(stats.mtimeMs),
    changed: Math.round(stats.ctimeMs),
    identity: identityOf(stats),
  };
}

/** When what is at a path now last changed, as in its entry; undefined if nothing can be seen there. */
export function changedAt(path: string): number | undefined {
  try {
    return Math.round(lstatSync(path).ctimeMs);
  } catch {
    return undefined;
  }
}

function kindOf(path: string, stats: Stats): Entry['kind'] {
  if (stats.isFile()) return isPlaceholder(path, stats) ? 'placeholder' : 'file';
  return stats.isDirectory() ? 'folder' : 'link';
}

function unknown(path: string, error: string): Entry {
  return { path, kind: 'unknown', size: 0, modified: 0, changed: 0, identity: '', error };
}

function codeOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  return code;
}

export function isMissing(code: string | undefined): boolean {
  return code === 'ENOENT' || code === 'ENOTDIR';
}

interface Listing {
  scope: Scope;
  names: string[];
  device: number;
}

/** Gives `start` (unless it is the root) and all below it. Links are never followed, so there are no loops. */
export function* walk(gate: Gate, start = gate.root): Iterable<Entry | Skip> {
  const listings: Listing[] = [];
  try {
    const folder = start === gate.root ? start : dirname(start);
    const { rule, scope, names } =
      start === gate.root ? gate.openRoot() : { ...gate.reach(folder), names: [basename(start)] };
    if (scope && (start === gate.root || gate.isListed(start)))
      listings.push({ scope, names, device: lstatSync(folder).dev });
    else if (!scope && rule) yield { path: start, rule };
  } catch (error) {
    if (!isMissing(codeOf(error))) yield unknown(start, codeOf(error));
  }
  for (let listing = listings.pop(); listing; listing = listings.pop()) {
    for (const name of listing.names) {
      const found = visit(gate, listing, name, listings);
      if (found) yield found;
    }
  }
}

function visit(gate: Gate, { scope, device }: Listing, name: string, listings: Listing[]): Entry | Skip | undefined {
  const path = scope.folder + name;
  let stats: Stats | undefined;
  let failure: string | undefined;
  try {
    stats = lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    failure = codeOf(error);
  }
  // Node gives a name that is not UTF-8 with U+FFFD in it, and cannot find the file by that.
  if (!stats && !failure && name.includes('\ufffd')) failure = 'EILSEQ';
  if (!stats && (!failure || isMissing(failure))) return undefined;

  if (!stats?.isDirectory()) {
    if (gate.nested.has(path)) return undefined;
    const rule = gate.ruleForFile(scope, name, stats?.size ?? 0);
    if (rule) return { path, rule };
    if (!stats) return unknown(path, failure as string);
    return stats.isFile() || stats.isSymbolicLink() ? entryOf(path, stats) : { path, rule: RULES.special };
  }

  const entry = entryOf(path, stats);
  if (stats.dev !== device) entry.kind = 'mount';
  let opened: Opened;
  try {
    opened = gate.open(scope, name);
  } catch (error) {
    return isMissing(codeOf(error)) ? undefined : { ...entry, error: codeOf(error) };
  }
  if (opened.scope) listings.push({ scope: opened.scope, names: opened.names, device: stats.dev });
  if (opened.rule) return { path, rule: opened.rule };
  entry.empty = opened.scope && opened.names.length === 0;
  return entry;
}
