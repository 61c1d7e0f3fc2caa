import type { Problem } from '../../api/sources.ts';
import type { Source, SourceStatus, Status } from '../../api/status.ts';
import type { IndexReader } from '../../index/reader.ts';
import type { Data, StoredSource } from '../data/data.ts';
import { fileReader } from '../files/reader.ts';
import type { SourceReader } from '../indexer/source-kind.ts';
import { type LiveSource, type LiveStatus, storedState } from '../indexer/source-state.ts';
import { siteReader } from '../sites/reader.ts';
import { REBUILT } from './messages.ts';

const PROBLEMS_SHOWN = 100;
const REBUILT_SHOWN_MS = 3_600_000;
/** A rebuilt store counts its revisions from the start again. */
const REVISIONS_A_GENERATION = 2 ** 32;

type Summary = ReturnType<SourceReader['summary']> & Pick<SourceStatus, 'problems' | 'problemCount'>;

function readerOf({ kind }: Source): SourceReader {
  return kind === 'site' ? siteReader : fileReader;
}

export function problemsOf(reader: IndexReader, source: Source): Problem[] {
  return readerOf(source).problems(reader, source);
}

/** Puts together the list of sources, what the store says of them, and what the indexer is doing. */
export class StatusBuilder {
  /** Progress is reported far more often than rows change. */
  private readonly summaries = new Map<number, Summary>();
  private revision?: number;

  constructor(private readonly data: Data) {}

  build(reader: IndexReader, live: LiveStatus | undefined): Status {
    const { paused, sources } = this.data.sources.read();
    const { generation, rebuilt = 0 } = this.data.store.read();
    const { bytesOnDisk } = reader;
    const snapshot = reader.snapshot();
    const revision = generation * REVISIONS_A_GENERATION + snapshot.revision;
    const documents = snapshot.documentsBySource();
    const shares = new Map<number, number>();
    const segmentBytes = snapshot.parts.reduce((sum, { state }) => sum + state.bytes, 0);
    for (const { state, documentsBySource } of snapshot.parts) {
      const each = state.bytes / segmentBytes / (state.documents - state.deleted);
      for (const [id, count] of documentsBySource) shares.set(id, (shares.get(id) ?? 0) + each * count);
    }
    if (revision !== this.revision) this.summaries.clear();
    this.revision = revision;
    return {
      documents: snapshot.documents,
      bytesOnDisk,
      paused,
      message: live?.message ?? (Date.now() - rebuilt < REBUILT_SHOWN_MS ? REBUILT : undefined),
      revision,
      sources: sources.map((source) => ({
        ...this.describe(reader, { ...source, paused: paused || source.paused }, live?.sources[source.id]),
        documents: documents.get(source.id) ?? 0,
        bytesOnDisk: Math.round(bytesOnDisk * (shares.get(source.id) ?? 0)),
      })),
    };
  }

  private describe(
    reader: IndexReader,
    { paused, ...source }: StoredSource,
    live: LiveSource = {},
  ): Omit<SourceStatus, 'documents' | 'bytesOnDisk'> {
    const stored = storedState(reader, source.id);
    const { progress, ...summary } = this.summarise(reader, source);
    const state = paused ? 'paused' : (live.state ?? stored?.state ?? 'paused');
    const unfinished =
      state === 'paused' && !paused ? 'It has not been read to the end. Update it to carry on.' : undefined;
    const message = [live.state ? undefined : (unfinished ?? stored?.message), live.message].filter(Boolean).join(' ');
    return {
      ...source,
      ...summary,
      state,
      message: message || undefined,
      updated: stored?.updated,
      progress: live.progress ?? progress,
    };
  }

  private summarise(reader: IndexReader, source: Source): Summary {
    let summary = this.summaries.get(source.id);
    if (!summary) {
      const problems = problemsOf(reader, source);
      summary = {
        ...readerOf(source).summary(reader, source),
        problemCount: problems.length,
        problems: problems.slice(0, PROBLEMS_SHOWN),
      };
      this.summaries.set(source.id, summary);
    }
    return summary;
  }
}

/** As seen by someone who may see only some sources, and not how they are set up. */
export function limitStatus(status: Status, only: number[] | undefined): Status {
  if (!only) return status;
  const sources = status.sources.filter(({ id }) => only.includes(id));
  const sum = (key: 'documents' | 'bytesOnDisk'): number => sources.reduce((total, source) => total + source[key], 0);
  return {
    ...status,
    documents: sum('documents'),
    bytesOnDisk: sum('bytesOnDisk'),
    message: undefined,
    sources: sources.map((source) => ({ ...source, options: {}, skipped: {} })),
  };
}
