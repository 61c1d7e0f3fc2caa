import { basename } from 'node:path';
import type { DocumentType } from '../../api/documents.ts';
import { readsContent, typeOf } from '../../extract/formats.ts';
import type { Change } from './survey.ts';

/** Opening a file and making a document of it costs about as much as this many bytes of text. */
const FIXED_COST = 2000;
/** How much slower than plain text each type is read, roughly. */
const SLOWNESS: Partial<Record<DocumentType, number>> = {
  web: 2,
  mail: 4,
  pdf: 8,
  document: 8,
  spreadsheet: 4,
  presentation: 2,
  ebook: 8,
  archive: 8,
};
const COST_TIERS = [2 ** 22, 2 ** 26];
const DAY_MS = 86_400_000;

export function needsOpening({ entry, copyOf }: Change): boolean {
  return !copyOf && entry.kind === 'file' && readsContent(basename(entry.path));
}

export function costOf(change: Change): number {
  const { path, size } = change.entry;
  if (change.copyOf) return FIXED_COST + Math.min(size, COST_TIERS[0] / 2);
  return FIXED_COST + (needsOpening(change) ? size * (SLOWNESS[typeOf(basename(path))] ?? 1) : 0);
}

/** Cheap before costly, then recent before old. Both go in coarse steps, so that a folder's files stay together. */
export function inOrderOfUse(changes: Change[], now = Date.now()): { change: Change; cost: number }[] {
  return changes
    .map((change) => {
      const cost = costOf(change);
      const age = Math.floor(Math.log2(1 + Math.max(now - change.entry.modified, 0) / DAY_MS));
      return { change, cost, age, tier: COST_TIERS.filter((least) => cost >= least).length };
    })
    .sort((a, b) => a.tier - b.tier || a.age - b.age);
}
