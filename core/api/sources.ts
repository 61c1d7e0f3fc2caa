export type SourceKind = 'folder' | 'file' | 'records' | 'site';

export type SourceState = 'idle' | 'indexing' | 'crawling' | 'paused' | 'offline' | 'failed';

export interface Problem {
  location: string;
  /** In plain words. */
  reason: string;
}

export interface Progress {
  /** Files read or pages fetched in this pass. */
  done: number;
  queued: number;
  skipped: number;
  failed: number;
  perSecond: number;
  /** Only where the end is known. */
  secondsLeft?: number;
  /** What is being read or fetched now. */
  current: string[];
}

export interface PageLink {
  location: string;
  text: string;
}

export interface LinkMap {
  pages: { location: string; title: string; rank: number }[];
  /** Pairs of positions in `pages`. */
  links: [from: number, to: number][];
}
