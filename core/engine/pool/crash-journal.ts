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
import type { Job } from './jobs.ts';

const STRIKES_TO_SKIP = 3;
/** A mailbox or a live page can differ at each look, and would otherwise be tried for ever. */
const STRIKES_TO_SKIP_ANY_VERSION = 5;
const FOLDER = 'reading';
const ARMED = 'armed';

/** Someone's bytes in the hands of a format's reader. */
export interface Risk {
  /** Its source and its location. */
  subject: string;
  /** Differs once the document has changed, and has no space in it. */
  version: string;
}

type Strikes = { count: number; version: string };

export function riskOf(job: Job, source: number): Risk | undefined {
  if (job.kind === 'page') return { subject: `${source} ${job.page.url}`, version: String(job.page.bytes.length) };
  if (job.kind !== 'file') return undefined;
  return { subject: `${source} ${job.path}`, version: `${job.size}:${job.changed}${job.ocr ? ':ocr' : ''}` };
}

/** For a worker. Node closes the file when the worker ends. */
export function openJournal(path: string): (risk?: Risk) => void {
  const descriptor = openSync(path, 'w', 0o600);
  let previous = 0;
  // The whole of the last note is overwritten, so that no name outlasts its source.
  return (risk) => {
    const note = risk ? `${risk.version} ${risk.subject}` : '';
    const length = Buffer.byteLength(note);
    writeSync(descriptor, note + '\0'.repeat(Math.max(1, previous - length)), 0);
    previous = length;
  };
}

/** The version of each subject that a dead process's workers had in hand, if they wrote it down after `since`. */
export function lastRead(dataFolder: string, since = 0): Map<string, string> {
  const folder = join(dataFolder, FOLDER);
  const journals = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const versions = new Map<string, string>();
  for (const path of journals) {
    const note = statSync(path).mtimeMs >= since && /^([^ \0]+) ([^\0]+)/.exec(readFileSync(path, 'utf8'));
    if (note) versions.set(note[2], note[1]);
  }
  return versions;
}

export class CrashJournal {
  private readonly folder: string;
  private readonly file: JsonFile<{ strikes: Record<string, Strikes> }>;
  /** By subject. They outlast a skip, which the next death may keep from being committed. */
  private readonly strikes: Map<string, Strikes>;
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
  verdict({ subject, version }: Risk): 'suspect' | 'guilty' | undefined {
    const strikes = this.strikes.get(subject);
    if (!strikes) return undefined;
    const limit = strikes.version === version ? STRIKES_TO_SKIP : STRIKES_TO_SKIP_ANY_VERSION;
    return strikes.count >= limit ? 'guilty' : 'suspect';
  }

  acquit({ subject }: Risk): void {
    if (this.strikes.delete(subject)) this.save();
  }

  /** For a source that is retried, or removed. */
  acquitAllOf(source: number): void {
    const subjects = [...this.strikes.keys()].filter((subject) => subject.startsWith(`${source} `));
    for (const subject of subjects) this.strikes.delete(subject);
    if (subjects.length > 0) this.save();
  }

  close(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private countStrikes(versions: Map<string, string>): void {
    for (const [subject, version] of versions)
      this.strikes.set(subject, { count: (this.strikes.get(subject)?.count ?? 0) + 1, version });
    this.save();
  }

  private save(): void {
    this.file.change(() => ({ strikes: Object.fromEntries(this.strikes) }));
  }
}
