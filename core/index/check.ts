import { crc32 } from 'node:zlib';
import { countBits, listBits } from './bitset.ts';
import type { IndexReader } from './reader.ts';
import type { LiveSegment } from './snapshot.ts';

const CHECKED_BYTES = 1 << 20;

function checkSegment({ segment, state, live }: LiveSegment, itemIds: Set<number>): string | undefined {
  let checksum = 0;
  for (let at = 0; at < state.bytes; at += CHECKED_BYTES) {
    checksum = crc32(segment.pages.read(at, Math.min(state.bytes, at + CHECKED_BYTES)), checksum);
  }
  if (checksum !== state.checksum) return 'its bytes are not those that were written';
  if (countBits(live) !== state.documents - state.deleted) return 'its count of deletions is wrong';
  const items = segment.column('item');
  const stray = listBits(live).find((doc) => !itemIds.has(items.get(doc)));
  return stray === undefined ? undefined : `${segment.labels.get(stray).location} has no record of being indexed`;
}

/** Reads the whole store, and lists what is wrong with it. */
export function checkIndex(reader: IndexReader): string[] {
  const problems: string[] = [];
  try {
    const snapshot = reader.snapshot();
    const itemIds = new Set(Array.from(snapshot.items(), (item) => item.id));
    for (const part of snapshot.parts) {
      const problem = checkSegment(part, itemIds);
      if (problem) problems.push(`Segment ${part.state.id}: ${problem}.`);
    }
  } catch (error) {
    problems.push((error as Error).message);
  }
  return problems;
}
