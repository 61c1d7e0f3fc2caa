import { isBusy, needsAttention, type Status } from '../../core/api/status.ts';

/** What `setProgressBar` takes for no bar, and for one with no known end. */
export const NO_PROGRESS = -1;
export const ENDLESS = 2;

/** The engine's state in one line, for the tray. */
export function summaryOf(status: Status): string {
  const documents = `${status.documents.toLocaleString('en')} ${status.documents === 1 ? 'document' : 'documents'}`;
  if (status.paused) return `Paused, ${documents}`;
  if (status.sources.some(isBusy)) return `Indexing, ${documents} so far`;
  if (status.sources.length === 0) return 'No sources yet';
  const troubled = status.message || status.sources.some(needsAttention);
  return `${troubled ? 'Needs attention' : 'Up to date'}, ${documents}`;
}

/** The engine's state as a fraction, for the taskbar. */
export function progressOf(status: Status): number {
  const busy = status.sources.filter(isBusy);
  if (status.paused || busy.length === 0) return NO_PROGRESS;
  const done = busy.reduce((sum, { progress }) => sum + (progress?.done ?? 0), 0);
  const queued = busy.reduce((sum, { progress }) => sum + (progress?.queued ?? 0), 0);
  return queued > 0 ? done / (done + queued) : ENDLESS;
}
