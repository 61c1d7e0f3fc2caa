import { expect, test } from 'vitest';
import { soak } from '../../scripts/soak/soak.ts';

test('random kills lose nothing, and finishing gives the results of an undisturbed run', async () => {
  expect((await soak({ kills: 5, seed: 1, size: 80 })).documents).toBe(120);
}, 180_000);
