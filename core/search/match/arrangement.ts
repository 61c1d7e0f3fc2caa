// Finds where a phrase's words stand as it asks. The index, snippets and titles all come here with their positions.
import { IntList } from '../../index/bytes.ts';
import { FIELD_SHIFT } from '../../index/fields.ts';
import type { Words } from '../query/tree.ts';

/** Fills `out` with the rising positions of one slot's term. */
export type SlotReader = (slot: number, out: IntList) => void;

const next = new IntList();
const spans = new IntList();

function pushSpan(out: IntList, first: number, last: number): void {
  out.push(first);
  out.push(last);
}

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

/** `out` holds, for the parts so far, pairs of where they start and where they end. */
function findParts({ slots, field }: Words, read: SlotReader, out: IntList): void {
  read(0, next);
  keepField(next, field);
  out.length = 0;
  for (let i = 0; i < next.length; i++) pushSpan(out, next.values[i], next.values[i]);
  for (let slot = 1; slot < slots.length && out.length > 0; slot++) {
    const leastStep = slots[slot].term.form === slots[slot - 1].term.form ? 1 : 0;
    read(slot, next);
    spans.length = 0;
    for (let i = 0, at = 0; i < next.length && at < out.length; i++) {
      const position = next.values[i];
      while (at < out.length && out.values[at + 1] < position - 1) at += 2;
      if (at < out.length && out.values[at + 1] <= position - leastStep) pushSpan(spans, out.values[at], position);
    }
    out.length = 0;
    for (let i = 0; i < spans.length; i++) out.push(spans.values[i]);
  }
}

/** Slides a window over the words' positions, and gives each word in a window that has them all as a span. */
function findNear({ slots, slop, field }: Words, read: SlotReader, out: IntList, justOne: boolean): void {
  const reach = slots[slots.length - 1].offset + slop;
  const kinds = new Map<string, number>();
  // How many more of each distinct word the window needs.
  const lacking: number[] = [];
  const found: number[] = [];
  out.length = 0;
  for (const [slot, { term }] of slots.entries()) {
    if (!kinds.has(term.form)) {
      read(slot, next);
      keepField(next, field);
      if (next.length === 0) return;
      for (let i = 0; i < next.length; i++) found.push(next.values[i] * slots.length + kinds.size);
      kinds.set(term.form, lacking.push(0) - 1);
    }
    lacking[kinds.get(term.form) as number]++;
  }
  const merged = Float64Array.from(found).sort();
  const positionAt = (index: number): number => Math.floor(merged[index] / slots.length);
  for (let first = 0, last = 0, given = 0, unmet = kinds.size; last < merged.length; last++) {
    if (--lacking[merged[last] % slots.length] === 0) unmet--;
    for (; positionAt(last) - positionAt(first) > reach; first++)
      if (lacking[merged[first] % slots.length]++ === 0) unmet++;
    if (unmet > 0) continue;
    for (given = Math.max(given, first); given <= last; given++) pushSpan(out, positionAt(given), positionAt(given));
    if (justOne) return;
  }
}

/**
 * Fills `out` with the first and last position of each occurrence, in rising order; with `justOne`, of at least one.
 * An exact phrase reads its slots in `order`, and stops as soon as they do not fit, so the rarest should come first.
 */
export function findOccurrences(words: Words, order: number[], read: SlotReader, out: IntList, justOne = false): void {
  if (words.order === 'exact') findExact(words, order, read, out);
  else if (words.order === 'parts') findParts(words, read, out);
  else findNear(words, read, out, justOne);
}
