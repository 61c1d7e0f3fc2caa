import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Hints } from './hints.ts';
import { tree } from './testing/tree.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function hintsFor(root) {
  const batches = [];
  const hints = new Hints(root, (paths) => batches.push(paths));
  const add = (...names) => {
    for (const name of names) hints.add(join(root, name));
    vi.advanceTimersByTime(200);
  };
  return { batches, add };
}

test('a folder stands for the paths inside it', () => {
  const root = tree();
  const { batches, add } = hintsFor(root);
  add('a/b/c.txt', 'a', 'ab', 'ab');
  expect(batches).toEqual([[join(root, 'a'), join(root, 'ab')]]);
});

test('a burst, which may have overflowed the queue of events, asks for a full scan', () => {
  const root = tree();
  const { batches, add } = hintsFor(root);
  add(...Array.from({ length: 2000 }, (_, index) => `a/${index}`));
  expect(batches).toEqual([[root]]);
});

test('a large file that keeps changing is read less often, and its last change is not lost', () => {
  const { batches, add } = hintsFor(tree({ 'big.log': 'x'.repeat(3_000_000) }));
  for (let times = 0; times < 10; times++) add('big.log');
  expect(batches).toHaveLength(1);
  vi.advanceTimersByTime(10_000);
  expect(batches).toHaveLength(2);
});
