import type { Entry } from '../../folders/walk.ts';
import type { FileContext } from './change-reader.ts';
import { isUnchanged, readStamp } from './stamps.ts';
import type { Change } from './survey.ts';

interface Claim {
  entry: Entry;
  source: number;
  /** Settles when the pass has committed what it claimed, or has given up. */
  done: Promise<void>;
}

export interface Claimant {
  context: FileContext;
  /** Resolves once the changes are committed. */
  read(changes: Change[]): Promise<void>;
  /** It ends only when the changes that it left to other passes are stored too. */
  waits: boolean;
}

function isStoredSinceSurvey({ intake, source }: FileContext, { entry, old }: Change): boolean {
  const item = intake.records.item(entry.path);
  return item?.source === source.id && item.id !== old?.id && isUnchanged(readStamp(item), entry, source);
}

/** The versions of files that passes have in hand. A watch and a scan can find the same change, and one reads it. */
export class Claims {
  private readonly byPath = new Map<string, Claim>();

  async readUnclaimed(changes: Change[], claimant: Claimant): Promise<void> {
    const { context, read, waits } = claimant;
    const source = context.source.id;
    const own: Change[] = [];
    const left = new Map<Change, Promise<void>>();
    for (const change of changes) {
      const other = this.claimOn(change.entry, source);
      // A move also removes the item at the old place, which the other pass may not know of.
      if (change.copyOf) own.push(change);
      else if (other) left.set(change, other.done);
      else if (!isStoredSinceSurvey(context, change)) own.push(change);
    }
    const done = read(own);
    for (const { entry } of own) this.byPath.set(entry.path, { entry, source, done });
    try {
      await done;
    } finally {
      for (const { entry } of own) if (this.byPath.get(entry.path)?.done === done) this.byPath.delete(entry.path);
    }
    if (!waits || left.size === 0) return;
    await Promise.allSettled(left.values());
    await this.readUnclaimed([...left.keys()], claimant);
  }

  private claimOn({ path, changed, size }: Entry, source: number): Claim | undefined {
    const claim = this.byPath.get(path);
    return claim?.source === source && claim.entry.changed === changed && claim.entry.size === size ? claim : undefined;
  }
}
