import { basename, extname } from 'node:path';
import type { Source } from '../../api/status.ts';
import { readsContent, typeOf } from '../../extract/formats.ts';
import type { Entry } from '../../folders/walk.ts';
import type { Item } from '../../index/types.ts';
import { readStamp, readsAlike } from './stamps.ts';
import type { Change } from './survey.ts';

/** FAT keeps times to two seconds, so a copy there may differ by that much. */
const COPY_TOLERANCE_MS = 2000;

/** The name chooses the reader. Maildir changes what follows the last dot, where no reader looks. */
function formatOf(path: string): string {
  const name = basename(path);
  return typeOf(name) === 'other' && readsContent(name) ? '' : extname(name).toLowerCase();
}

function holdsText(entry: Entry): boolean {
  return entry.kind === 'file' || entry.kind === 'placeholder';
}

function fits(item: Item, entry: Entry, source: Source, toleranceMs: number): boolean {
  const stamp = readStamp(item);
  const alike =
    entry.kind === 'placeholder'
      ? stamp.reading === 'file' && stamp.size === entry.size
      : readsAlike(stamp, entry, source);
  return (
    alike &&
    Math.abs(stamp.modified - entry.modified) <= toleranceMs &&
    formatOf(item.location) === formatOf(entry.path)
  );
}

/** Items whose files have vanished, held for a moment in case they turn up elsewhere, in any source. */
export class Departures {
  private readonly byIdentity = new Map<string, Item>();
  private readonly claimed = new WeakSet<Item>();

  offer(items: Item[]): void {
    for (const item of items) this.byIdentity.set(readStamp(item).identity, item);
  }

  /** Gives each change the vanished item that is the same file, if there is one. */
  claim(changes: Change[], source: Source): void {
    if (this.byIdentity.size === 0) return;
    for (const change of changes) this.give(change, this.byIdentity.get(change.entry.identity), source, 0);
  }

  /** The same for a source whose files were copied to its new place, and so have new identities. */
  claimCopies(changes: Change[], vanished: Item[], source: Source, formerRoot: string): void {
    const byLocation = new Map(vanished.map((item) => [item.location, item]));
    for (const change of changes) {
      const former = formerRoot + change.entry.path.slice(source.location.length);
      this.give(change, byLocation.get(former), source, COPY_TOLERANCE_MS);
    }
  }

  /** Ends the offer, and gives the items that nothing claimed. */
  withdraw(items: Item[]): Item[] {
    for (const item of items) this.byIdentity.delete(readStamp(item).identity);
    return items.filter((item) => !this.claimed.has(item));
  }

  private give(change: Change, item: Item | undefined, source: Source, toleranceMs: number): void {
    if (!item || change.copyOf || this.claimed.has(item) || !holdsText(change.entry)) return;
    if (!fits(item, change.entry, source, toleranceMs)) return;
    this.claimed.add(item);
    change.copyOf = item;
  }
}
