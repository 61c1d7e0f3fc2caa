// A document can take the whole process down, past any worker's limits. Workers write down what they are reading, and
// the next holder of the writer's lock counts a strike against whatever is still written there.
import {
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { JsonFile } from '../data/json-file.ts';

const STRIKES_TO_SKIP = 3;
const FOLDER = 'reading';
const ARMED = 'armed';

/** For a worker. Node closes the file when the worker ends. */
export function openJournal(path: string): (location: string) => void {
  const descriptor = openSync(path, 'w', 0o600);
  let previous = 0;
  // The whole of the last location is overwritten, so that no name outlasts its source.
  return (location) => {
    const length = Buffer.byteLength(location);
    writeSync(descriptor, location + '\0'.repeat(Math.max(1, previous - length)), 0);
    previous = length;
  };
}

/** What a dead process's workers had in hand, if they wrote it down after `since`. */
export function lastRead(dataFolder: string, since = 0): Set<string> {
  const folder = join(dataFolder, FOLDER);
  const journals = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const fresh = journals.filter((path) => statSync(path).mtimeMs >= since);
  return new Set(fresh.map((path) => readFileSync(path, 'utf8').split('\0')[0]).filter(Boolean));
}

export class CrashJournal {
  private readonly folder: string;
  private readonly file: JsonFile<{ strikes: Record<string, number> }>;
  private readonly strikes: Map<string, number>;
  private workers = 0;

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, FOLDER);
    this.file = new JsonFile(join(dataFolder, 'strikes.json'), { strikes: {} }, { disposable: true });
    this.strikes = new Map(Object.entries(this.file.read().strikes));
    if (existsSync(join(this.folder, ARMED))) this.countStrikes(lastRead(dataFolder));
    this.close();
    mkdirSync(this.folder, { mode: 0o700 });
  }

  /**
   * From now on, a death of this process counts against what is being read. People kill commands at any moment, so
   * a command arms it only when a reader's memory starts to run away.
   */
  arm(): void {
    writeFileSync(join(this.folder, ARMED), '', { mode: 0o600 });
  }

  nextPath(): string {
    return join(this.folder, String(++this.workers));
  }

  /** A suspect is read apart from the rest, so that its neighbours are not blamed again. */
  verdict(location: string): 'suspect' | 'guilty' | undefined {
    const strikes = this.strikes.get(location);
    if (strikes === undefined) return undefined;
    return strikes >= STRIKES_TO_SKIP ? 'guilty' : 'suspect';
  }

  acquit(location: string): void {
    if (this.strikes.delete(location)) this.save();
  }

  /** For when a source is removed, since no name may outlast it. */
  acquitAll(): void {
    if (this.strikes.size === 0) return;
    this.strikes.clear();
    this.save();
  }

  close(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private countStrikes(locations: Set<string>): void {
    for (const location of locations) this.strikes.set(location, (this.strikes.get(location) ?? 0) + 1);
    this.save();
  }

  private save(): void {
    this.file.change(() => ({ strikes: Object.fromEntries(this.strikes) }));
  }
}
