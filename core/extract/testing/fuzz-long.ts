// npm run fuzz:formats -- [SEEDS] [FIRST_SEED]
import { fuzzOnce, samples } from './fuzz.ts';

const SLOW_MILLISECONDS = 5000;
const MAX_RESIDENT_BYTES = 2 ** 30;
const [count = 5000, first = 1000] = process.argv.slice(2).map(Number);

for (const sample of await samples()) {
  process.stderr.write(`${sample[0]} `);
  let slowest = 0;
  for (let seed = first; seed < first + count; seed++) {
    const start = performance.now();
    await fuzzOnce(sample, seed);
    slowest = Math.max(slowest, performance.now() - start);
    if (slowest > SLOW_MILLISECONDS) throw new Error(`Seed ${seed} took ${Math.round(slowest)} ms.`);
    if (process.memoryUsage.rss() > MAX_RESIDENT_BYTES) throw new Error(`Seed ${seed} took too much memory.`);
  }
  process.stderr.write(`passed ${count} seeds; the slowest took ${Math.round(slowest)} ms\n`);
}
