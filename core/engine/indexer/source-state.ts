import type { Progress, SourceState } from '../../api/sources.ts';
import type { Source } from '../../api/status.ts';
import type { RowChange, Tables } from '../../index/types.ts';
import type { PassOutcome } from './source-kind.ts';

/** Has a row for each source that has anything in the store. */
export const SOURCE_STATES = 'source-states';

/** How a source's last pass ended. */
export interface StoredState {
  /** Enough to clear up after it, should it vanish from the list of sources. */
  source: Source;
  /** `paused` until a first pass has ended. */
  state: PassOutcome['state'];
  message?: string;
  /** When a pass last ended well. */
  updated?: number;
  /** When a pass last ended at all. */
  checked?: number;
}

export function storedState(tables: Tables, source: number): StoredState | undefined {
  return tables.row(SOURCE_STATES, String(source));
}

export function stateRow(source: number, value?: StoredState): RowChange {
  return { table: SOURCE_STATES, key: String(source), value };
}

/** What only the holder of the writer's lock knows. */
export interface LiveStatus {
  message?: string;
  sources: Record<number, LiveSource>;
}

export interface LiveSource {
  /** Set while it is being worked on. */
  state?: SourceState;
  message?: string;
  progress?: Progress;
}
