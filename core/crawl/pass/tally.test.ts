import { expect, test } from 'vitest';
import { secondsLeft } from './tally.ts';

test.each([
  ['a shrinking queue', 80, 100_000, 8],
  ['a growing queue', 300, 100_000, undefined],
  ['a growing queue that will reach the limit', 300, 100, 3],
])('the time left with %s', (_name, queued, maxPages, seconds) => {
  const first = { at: 0, visits: 0, queued: 100, kept: 0 };
  expect(secondsLeft(first, { at: 2000, visits: 40, queued, kept: 40 }, maxPages)).toBe(seconds);
});
