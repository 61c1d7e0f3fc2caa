import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentHeight, rowsInView, scrollTopShowing } from './rows.ts';

test('any row of any list can be scrolled into view', () => {
  const share = fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 0, max: 1, noNaN: true }));
  const count = fc.oneof(fc.integer({ min: 1, max: 50 }), fc.integer({ min: 1, max: 5_000_000 }));
  const property = fc.property(count, share, share, (count, where, from) => {
    const before = { count, rowHeight: 94, height: 600, scrollTop: 0 };
    const furthest = Math.max(0, contentHeight(before) - before.height);
    const row = Math.round(where * (count - 1));
    const scrollTop = Math.min(furthest, scrollTopShowing(row, { ...before, scrollTop: Math.round(from * furthest) }));
    const { first, last, top } = rowsInView({ ...before, scrollTop });
    const onScreen = top + (row - first) * 94 - scrollTop;
    expect(last).toBeGreaterThanOrEqual(row);
    expect(last - first).toBeLessThan(10);
    expect(onScreen).toBeGreaterThan(-0.01);
    expect(onScreen + 94).toBeLessThan(600.01);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
