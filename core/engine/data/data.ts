// What the user typed in, kept outside the index so that the index can always be rebuilt from it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../api/errors.ts';
import type { Settings } from '../../api/requests.ts';
import type { Source } from '../../api/status.ts';
import { JsonFile } from './json-file.ts';

export interface StoredSource extends Source {
  paused?: boolean;
}

export interface SourceList {
  /** Ids are never used again. */
  nextId: number;
  paused: boolean;
  sources: StoredSource[];
}

export interface StoreState {
  /** Goes up each time that a damaged store is set aside, which tells readers to open the new one. */
  generation: number;
  /** When that last happened without the user asking. */
  rebuilt?: number;
  /** Text that has to leave the disk is still on it. */
  purgeDue: boolean;
}

const DEFAULT_SETTINGS: Settings = {
  theme: 'system',
  shortcut: 'CommandOrControl+Shift+Space',
  startAtLogin: false,
  slowOnBattery: true,
  keepHistory: true,
  ocrLanguages: [],
  indexFolder: '',
};

/** The files of one data folder. Only the holder of the writer's lock changes them. */
export class Data {
  readonly sources: JsonFile<SourceList>;
  readonly settings: JsonFile<Settings>;
  readonly store: JsonFile<StoreState>;

  constructor(readonly folder: string) {
    this.sources = new JsonFile<SourceList>(join(folder, 'sources.json'), { nextId: 1, paused: false, sources: [] });
    this.settings = new JsonFile(join(folder, 'settings.json'), DEFAULT_SETTINGS);
    this.store = new JsonFile(
      join(folder, 'store.json'),
      { generation: 0, purgeDue: false as boolean },
      { disposable: true },
    );
  }

  /** In a folder that the user chose, the index gets a folder of its own, which Dowser may rename or delete. */
  indexFolder(chosen = this.settings.read().indexFolder): string {
    return chosen ? join(chosen, 'dowser-index') : join(this.folder, 'index');
  }

  /** The same, but it throws where the chosen folder is away: an unplugged index is not an empty one. */
  presentIndexFolder(): string {
    const chosen = this.settings.read().indexFolder;
    if (chosen && !existsSync(chosen)) {
      throw new UserError(
        `The index is kept in ${chosen}, which cannot be found. Connect its drive, or choose another folder.`,
      );
    }
    return this.indexFolder(chosen);
  }

  /** Where a damaged store is set aside. */
  damagedFolder(): string {
    return `${this.indexFolder()}-damaged`;
  }
}
