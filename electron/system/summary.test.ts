import { expect, test } from 'vitest';
import { ENDLESS, NO_PROGRESS, progressOf, summaryOf } from './summary.ts';

const busy = (state, done, queued) => ({ state, progress: { done, queued } });

test.each([
  [{ sources: [] }, 'No sources yet', NO_PROGRESS],
  [{ sources: [{ state: 'idle' }], documents: 1 }, 'Up to date, 1 document', NO_PROGRESS],
  [{ sources: [{ state: 'offline' }] }, 'Needs attention, 1,200 documents', NO_PROGRESS],
  [{ sources: [busy('indexing', 1, 5), busy('crawling', 1, 1)] }, 'Indexing, 1,200 documents so far', 0.25],
  [{ sources: [busy('indexing', 9, 0)] }, 'Indexing, 1,200 documents so far', ENDLESS],
  [{ sources: [busy('paused', 1, 1)], paused: true }, 'Paused, 1,200 documents', NO_PROGRESS],
])('%j', (status, line, progress) => {
  expect(summaryOf({ documents: 1200, ...status })).toBe(line);
  expect(progressOf(status)).toBe(progress);
});
