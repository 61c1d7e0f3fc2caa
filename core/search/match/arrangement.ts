// Finds where a phrase's words stand as it asks. The index, snippets and titles all come here with their positions.
import { IntList } from '../../index/bytes.ts';
import { FIELD_SHIFT } from '../../index/fields.ts';
import type { Words } from '../query/tree.ts';

/** Fills `out` with the rising positions of one slot's term. */
export type SlotReader = (slot: number, out: IntList) => void;

const next = new IntList();
const nearLists: IntList[] = [];

function keepField(positions: IntList, field: number | undefined): void {
  if (field === undefined) return;
  const { values } = positions;
  let kept = 0;
  for (let i = 0; i < positions.length; i++) if (values[i] >> FIELD_SHIFT === field) values[kept++] = values[i];
  positions.length = kept;
}

/** Keeps the starts that have one of `positions` at `offset` from them. */
function keepFollowed(starts: IntList, positions: IntList, offset: number): void {
  const { values } = starts;
  let kept = 0;
  for (let i = 0, at = 0; i < starts.length; i++) {
    const wanted = values[i] + offset;
    while (at < positions.length && positions.values[at] < wanted) at++;
    if (at === positions.length) break;
    if (positions.values[at] === wanted) values[kept++] = values[i];
  }
  starts.length = kept;
}

function findExact(words: Words, order: number[], read: SlotReader, out: IntList): void {
  const { slots } = words;
  const anchor = slots[order[0]].offset;
  read(order[0], out);
  keepField(out, words.field);
  for (let i = 1; i < order.length && out.length > 0; i++) {
    read(order[i], next);
    keepFollowed(out, next, slots[order[i]].offset - anchor);
  }
  const { length } = out;
  const last = slots[slots.length - 1].offset;
  out.reserve(length);
  out.length *= 2;
  for (let i = length - 1; i >= 0; i--) {
    const start = out.values[i] - anchor;
    out.values[i * 2] = start;
    out.values[i * 2 + 1] = start + last;
  }
}

function findParts(words: Words, read: SlotReader, out: IntList): void {
  read(0, next);
  keepField(next, words.field);
  // For each position that the parts so far can end at, where they start.
  let startOf = new Map(Array.from(next.values.subarray(0, next.length), (position) => [position, position]));
  for (let slot = 1; slot < words.slots.length && startOf.size > 0; slot++) {
    const before = startOf;
    startOf = new Map();
    read(slot, next);
    for (let i = 0; i < next.length; i++) {
      const start = before.get(next.values[i]) ?? before.get(next.values[i] - 1);
      if (start !== undefined) startOf.set(next.values[i], start);
    }
  }
  out.length = 0;
  for (const [end, start] of startOf) {
    out.push(start);
    out.push(end);
  }
}

/** Gives each word that takes part in a close enough group, as a span of its own. */
function findNear(words: Words, read: SlotReader, out: IntList): void {
  const { slots } = words;
  const reach = slots[slots.length - 1].offset + words.slop;
  const lists = slots.map((_, slot) => {
    nearLists[slot] ??= new IntList();
    read(slot, nearLists[slot]);
    keepField(nearLists[slot], words.field);
    return nearLists[slot];
  });
  out.length = 0;
  if (lists.some((list) => list.length === 0)) return;
  // A repeated word needs as many occurrences, so each repeat stays one ahead of the last.
  const repeats = slots.map(
    ({ term }, slot) => slots.slice(0, slot).filter((other) => other.term.form === term.form).length,
  );
  const cursors = [...repeats];
  const taken = [...repeats];
  const members = new Set<number>();
  while (cursors.every((cursor, slot) => cursor < lists[slot].length)) {
    const group = cursors.map((cursor, slot) => lists[slot].values[cursor]);
    const lowest = Math.min(...group);
    if (Math.max(...group) - lowest <= reach) {
      for (const [slot, { values, length }] of lists.entries()) {
        taken[slot] = Math.max(taken[slot], cursors[slot]);
        while (taken[slot] < length && values[taken[slot]] <= lowest + reach) members.add(values[taken[slot]++]);
      }
    }
    const { form } = slots[group.indexOf(lowest)].term;
    for (const [slot, { term }] of slots.entries()) if (term.form === form) cursors[slot]++;
  }
  for (const position of [...members].sort((a, b) => a - b)) {
    out.push(position);
    out.push(position);
  }
}

/**
 * Fills `out` with the first and last position of each occurrence, in rising order. An exact phrase reads its
 * slots in `order`, and stops as soon as they do not fit, so the rarest should come first.
 */
export function findOccurrences(words: Words, order: number[], read: SlotReader, out: IntList): void {
  if (words.order === 'exact') findExact(words, order, read, out);
  else if (words.order === 'parts') findParts(words, read, out);
  else findNear(words, read, out);
}
