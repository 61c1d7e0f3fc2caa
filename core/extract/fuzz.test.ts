import { expect, test } from 'vitest';
import { fuzzOnce, samples } from './testing/fuzz.ts';

test.each(await samples())('damaged copies of %s keep every promise', async (...sample) => {
  const outcomes = new Set();
  for (let seed = 0; seed < 40; seed++)
    outcomes.add(JSON.stringify((await fuzzOnce(sample, seed)).map(({ text }) => text)));
  // The mutations reach the reader: they neither all miss nor all stop at the door.
  expect(outcomes.size).toBeGreaterThan(1);
});
