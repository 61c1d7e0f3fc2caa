import type { DocumentType } from './documents.ts';
import type { SourceOptions } from './requests.ts';
import type { Problem, Progress, SourceKind, SourceState } from './sources.ts';

/** What the user added. */
export interface Source {
  id: number;
  kind: SourceKind;
  location: string;
  options: SourceOptions;
}

export interface SourceStatus extends Source {
  state: SourceState;
  /** Why it is offline or failed, or anything else the user should know. */
  message?: string;
  documents: number;
  /** Its share of the index. */
  bytesOnDisk: number;
  /** When its last pass ended, in milliseconds since 1970. */
  updated?: number;
  /** While a pass runs, and for a paused one. */
  progress?: Progress;
  /** How many of a folder's files have scanned text that is not read yet. */
  waitingForOcr?: number;
  problemCount: number;
  /** The first hundred; the `problems` method gives all. */
  problems: Problem[];
  /** How many files, folders or URLs each rule left out in the last pass. */
  skipped: Record<string, number>;
}

export function isBusy({ state }: SourceStatus): boolean {
  return state === 'indexing' || state === 'crawling';
}

export function needsAttention({ state }: SourceStatus): boolean {
  return state === 'offline' || state === 'failed';
}

export interface Status {
  documents: number;
  bytesOnDisk: number;
  paused: boolean;
  /** About the index as a whole: a full disk, a rebuilt store. */
  message?: string;
  /** Changes whenever a search could give another answer. */
  revision: number;
  sources: SourceStatus[];
}

export interface IndexStats {
  documents: number;
  words: number;
  segments: number;
  bytesOnDisk: number;
  byType: { type: DocumentType; documents: number; bytesOnDisk: number }[];
}

/** What one person has searched for and kept. */
export interface History {
  recent: string[];
  saved: string[];
  favourites: { location: string; title: string }[];
}
