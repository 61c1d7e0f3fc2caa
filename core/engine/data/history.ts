import { join } from 'node:path';
import type { History } from '../../api/status.ts';
import { JsonFile } from './json-file.ts';

const MOST_RECENT = 50;
const MOST_KEPT = 1000;
const MOST_VISITORS = 1000;
const GLIMPSE_MS = 500;

export interface Memories extends History {
  /** How often each location was opened; the one opened last comes last. */
  opened: Record<string, number>;
}

type Shelf = Pick<JsonFile<Memories>, 'read' | 'change'>;

const BLANK: Memories = { recent: [], saved: [], favourites: [], opened: {} };

function inMemory(): Shelf {
  let value = BLANK;
  return {
    read: () => value,
    change(edit) {
      value = { ...value, ...edit(value) };
      return value;
    },
  };
}

/** Puts an entry first in a list, or only takes the like of it out. */
function placed<Entry>(
  list: Entry[],
  same: (entry: Entry) => boolean,
  entry: Entry | undefined,
  most: number,
): Entry[] {
  return [...(entry ? [entry] : []), ...list.filter((other) => !same(other))].slice(0, most);
}

/** What one person has searched for, opened and kept. */
export class PersonalHistory {
  private glimpse?: { at: number; opened: Memories['opened'] };

  constructor(private readonly shelf: Shelf) {}

  /** For ranking, which asks at every key and must not fail for a damaged history. */
  opened(): Memories['opened'] {
    const at = Date.now();
    if (this.glimpse && Math.abs(at - this.glimpse.at) < GLIMPSE_MS) return this.glimpse.opened;
    try {
      this.glimpse = { at, opened: this.read().opened };
    } catch {
      this.glimpse = { at, opened: BLANK.opened };
    }
    return this.glimpse.opened;
  }

  read(): Memories {
    return this.shelf.read();
  }

  noteOpened(typed: string, location: string): void {
    const query = typed.trim();
    this.change(({ recent, opened }) => {
      const others = Object.entries(opened).filter(([other]) => other !== location);
      const times = Object.hasOwn(opened, location) ? opened[location] : 0;
      return {
        recent: placed(recent, (other) => other === query, query, MOST_RECENT),
        opened: Object.fromEntries([...others.slice(1 - MOST_KEPT), [location, times + 1]]),
      };
    });
  }

  clear(): void {
    this.change(() => ({ recent: [], opened: {} }));
  }

  setSaved(typed: string, keep: boolean): void {
    const query = typed.trim();
    this.change(({ saved }) => ({
      saved: placed(saved, (other) => other === query, keep ? query : undefined, Number.POSITIVE_INFINITY),
    }));
  }

  /** With no title, it stops being a favourite. */
  setFavourite(location: string, title?: string): void {
    const entry = title === undefined ? undefined : { location, title };
    this.change(({ favourites }) => ({
      favourites: placed(favourites, (other) => other.location === location, entry, Number.POSITIVE_INFINITY),
    }));
  }

  locations(): string[] {
    const { favourites, opened } = this.read();
    return [...favourites.map(({ location }) => location), ...Object.keys(opened)];
  }

  forget(locations: Set<string>): void {
    if (locations.size === 0) return;
    this.change(({ favourites, opened }) => ({
      favourites: favourites.filter(({ location }) => !locations.has(location)),
      opened: Object.fromEntries(Object.entries(opened).filter(([location]) => !locations.has(location))),
    }));
  }

  private change(edit: (memories: Memories) => Partial<Memories>): void {
    this.shelf.change(edit);
    this.glimpse = undefined;
  }
}

/** The owner's history is a file. Each visitor's is in memory, and the longest away is forgotten first. */
export class Histories {
  readonly owner: PersonalHistory;
  private readonly visitors = new Map<string, PersonalHistory>();

  constructor(dataFolder: string) {
    this.owner = new PersonalHistory(new JsonFile(join(dataFolder, 'history.json'), BLANK));
  }

  of(visitor: string | undefined): PersonalHistory {
    if (visitor === undefined) return this.owner;
    const history = this.visitors.get(visitor) ?? new PersonalHistory(inMemory());
    this.visitors.delete(visitor);
    this.visitors.set(visitor, history);
    if (this.visitors.size > MOST_VISITORS) this.visitors.delete(this.visitors.keys().next().value as string);
    return history;
  }
}
