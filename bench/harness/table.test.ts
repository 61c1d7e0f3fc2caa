import { expect, it } from 'vitest';
import { sameMatches } from './queries.ts';
import { percentile } from './statistics.ts';
import { cells, fallsShort } from './table.ts';

const peer = { name: 'Peer', value: 100 };

it.for([
  [{ dowser: 50, must: { lead: 2 } }, '2x', false],
  [{ dowser: 51, must: { lead: 2 } }, '1.96x', true],
  [{ dowser: 50, must: { lead: 2 }, higherIsBetter: true }, '0.5x', true],
  [{ dowser: 125, must: { within: 1.25 } }, "1.25x the peer's", false],
  [{ dowser: 260, must: { extra: 150 } }, '160 MB more', true],
  [{ dowser: 701, must: { atMost: 700 } }, '0.143x', true],
  [{ dowser: Number.NaN, must: { atLeast: 1 } }, 'NaNx', true],
] as const)('judges %j', ([part, ratio, short]) => {
  const row = { work: 'Work', unit: 'MB', peer, ...part };
  expect([cells(row)[3], fallsShort(row)]).toEqual([ratio, short]);
});

it('takes percentiles by rank', () => {
  const values = Array.from({ length: 200 }, (_, at) => 200 - at);
  expect([50, 99, 100].map((percent) => percentile(values, percent))).toEqual([100, 198, 200]);
});

it('refuses to compare engines that matched different documents', () => {
  const totals = (...counts: number[]) => counts.map((total) => ({ ms: 1, total }));
  expect(sameMatches(totals(99, 10, 0), totals(99, 11, 0))).toContain('1.00');
  expect(() => sameMatches(totals(9, 1, 0), totals(99, 11, 0))).toThrow('Not the same work');
});
