// A source's state, in words.
import type { SourceState } from '../../core/api/sources.ts';
import { isBusy, needsAttention, type Status } from '../../core/api/status.ts';
import { formatNumber } from '../ui/format.ts';
import { nameOf } from '../ui/locations.ts';

export const STATE_LABELS: Record<SourceState, string> = {
  idle: 'Up to date',
  indexing: 'Indexing',
  crawling: 'Crawling',
  paused: 'Paused',
  offline: 'Offline',
  failed: 'Failed',
};

/** One line on what the engine is doing; undefined when all is quiet and well. */
export function activityOf(status: Status | undefined): string | undefined {
  if (status?.paused) return 'Indexing is paused';
  const busy = status?.sources.filter(isBusy) ?? [];
  if (busy.length > 0) {
    const done = busy.reduce((sum, source) => sum + (source.progress?.done ?? 0), 0);
    const what =
      busy.length === 1
        ? `${STATE_LABELS[busy[0].state]} ${nameOf(busy[0].location)}`
        : `Indexing ${busy.length} sources`;
    return done > 0 ? `${what} · ${formatNumber(done)}` : what;
  }
  const troubled = status?.sources.find(needsAttention);
  return troubled && `${STATE_LABELS[troubled.state]}: ${nameOf(troubled.location)}`;
}
