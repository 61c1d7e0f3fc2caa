import type { Status } from '../../core/api/status.ts';

/** What `setProgressBar` takes for no bar, and for one with no known end. */
export const NO_PROGRESS = -1;
export const ENDLESS = 2;

/** The engine's state in one line for the tray, and as a fraction for the taskbar. */
export function summarise(status: Status): { line: string; progress: number } {
  const documents = `${status.documents.toLocaleString('en')} ${status.documents === 1 ? 'document' : 'documents'}`;
  const busy = status.sources.filter(({ state }) => state === 'indexing' || state === 'crawling');
  if (status.paused) return { line: `Paused, ${documents}`, progress: NO_PROGRESS };
  if (busy.length > 0) {
    const done = busy.reduce((sum, { progress }) => sum + (progress?.done ?? 0), 0);
    const queued = busy.reduce((sum, { progress }) => sum + (progress?.queued ?? 0), 0);
    return { line: `Indexing, ${documents} so far`, progress: queued > 0 ? done / (done + queued) : ENDLESS };
  }
  if (status.sources.length === 0) return { line: 'No sources yet', progress: NO_PROGRESS };
  const troubled = status.message || status.sources.some(({ state }) => state === 'offline' || state === 'failed');
  return { line: `${troubled ? 'Needs attention' : 'Up to date'}, ${documents}`, progress: NO_PROGRESS };
}
