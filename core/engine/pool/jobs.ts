// What a pool worker can be asked to do, and the messages that carry it.
import type { DocumentType } from '../../api/documents.ts';
import type { PageJob, PageReading } from '../../crawl/host.ts';
import type { OcrOptions } from '../../extract/types.ts';
import type { GateOptions } from '../../folders/gate.ts';
import type { BuiltSegment, IndexDocument } from '../../index/types.ts';
import type { AnalyzerName } from '../../text/analyzer.ts';

export interface FileJob {
  kind: 'file';
  path: string;
  modified: number;
  size: number;
  /** As in the entry that is to be read. */
  changed: number;
  /** For the members of a container. */
  rules: GateOptions;
  ocr?: OcrOptions;
}

/** Finds something by its name alone. */
export interface NameJob {
  kind: 'name';
  path: string;
  type: DocumentType;
  modified: number;
  size: number;
}

export interface RecordsJob {
  kind: 'records';
  path: string;
  modified: number;
  range: { start: number; end: number };
  /** In shared memory, so that the indexer can watch the worker count. */
  tally: Float64Array;
}

export const TALLY = { records: 0, characters: 1, length: 2 } as const;

/** Adds an item's stored documents again, with new anchor texts or at a new place. */
export interface CopyJob {
  kind: 'copy';
  item: number;
  anchors?: string[];
  move?: { from: string; to: string };
}

export type Job =
  | FileJob
  | NameJob
  | RecordsJob
  | CopyJob
  | { kind: 'page'; page: PageJob }
  | { kind: 'text'; location: string; text: string }
  | { kind: 'merge'; segments: number[] };

/** What was learnt about a file beside its text. Most files have none of it. */
export interface FileNotes {
  problems?: { member?: string; reason: string }[];
  /** How many members, or contents, each rule left out. */
  skipped?: Record<string, number>;
  /** The gate was asked about members, so other rules could give other documents. */
  gated?: boolean;
  needsOcr?: boolean;
  /** What was read may not be the file that was asked for: another has taken its place, or it has changed. */
  swapped?: boolean;
}

interface Results {
  file: FileNotes;
  name: FileNotes;
  records: FileNotes;
  copy: { documents: number };
  page: PageReading;
  text: undefined;
  merge: undefined;
}

export type ResultOf<J extends Job> = Results[J['kind']];

export interface Owner {
  item: number;
  source: number;
}

/** What a job is given inside its worker. */
export interface Bench {
  add(document: IndexDocument, owner?: Owner): void;
  /** Tells the watchdog that the job is getting on. */
  heartbeat(): void;
}

/** The words of the Int32Array that a worker shares with the pool. */
export const PULSE = { jobsStarted: 0, beats: 1, outboxFull: 2, length: 3 } as const;

/** The shared memory through which a worker's segments come, but for a larger one. Only what is written takes room. */
export const OUTBOX_BYTES = 128 * 2 ** 20;

export interface WorkerSetup {
  indexFolder: string;
  analyzer?: AnalyzerName;
  extractor?: string;
  /** The file in which the worker names what it is reading. */
  journal: string;
  pulse: Int32Array;
}

export interface Assignment {
  job: Job;
  owner: Owner;
}

export type Outcome = { result: unknown; failure?: undefined } | { failure: string; storeDamaged?: boolean };

export type ToWorker = Assignment[] | 'hand over';

export type FromWorker =
  | { outcomes: Outcome[] }
  | { segment: BuiltSegment }
  /** The segments sent so far hold all that the jobs answered so far have added. */
  | 'handed over';
