import { expect, test } from 'vitest';
import { Feed, hitAt } from './feed.ts';

/** A feed whose replies the test hands out, in the order and at the moments it likes. */
function feedWithHeldReplies() {
  const waiting = [];
  const feed = new Feed((request) => new Promise((resolve, reject) => waiting.push({ request, resolve, reject })));
  const settle = () => new Promise((resolve) => setTimeout(resolve));
  async function answer(locations, total = locations.length) {
    for (const { request, resolve } of waiting.splice(0)) {
      const hits = locations.slice(request.offset, request.offset + request.limit).map((location) => ({ location }));
      resolve({ query: request.query, total, tookMs: 1, hits });
    }
    await settle();
  }
  const selected = () => hitAt(feed.state.get().results, feed.state.get().selected)?.location;
  return { feed, waiting, answer, settle, selected };
}

const numbered = (count) => Array.from({ length: count }, (_, index) => `/${index}`);

test('old results stay until new ones come, and keys typed meanwhile cost one search', async () => {
  const { feed, waiting, answer, selected } = feedWithHeldReplies();
  for (const query of ['a', 'ab', 'abc']) feed.ask({ query }, 20);
  expect(waiting.map(({ request }) => request.query)).toEqual(['a']);
  await answer(['/a']);
  expect(selected()).toBe('/a');
  expect(waiting.map(({ request }) => request.query)).toEqual(['abc']);
  await answer(['/abc']);
  expect(selected()).toBe('/abc');
});

test('a reply that comes after the box was emptied is dropped', async () => {
  const { feed, answer } = feedWithHeldReplies();
  feed.ask({ query: 'a' }, 20);
  feed.ask(undefined, 20);
  await answer(['/a']);
  expect(feed.state.get().results).toBeUndefined();
});

test('Enter waits for the results of what was typed', async () => {
  const { feed, answer } = feedWithHeldReplies();
  feed.ask({ query: 'a' }, 20);
  feed.ask({ query: 'ab' }, 20);
  const hit = feed.selectedHit();
  await answer(['/a']);
  await answer(['/ab']);
  expect(await hit).toEqual({ location: '/ab' });
});

test('a refresh keeps the selection on its document, and a new query starts at the top', async () => {
  const { feed, answer, selected } = feedWithHeldReplies();
  feed.ask({ query: 'a' }, 20);
  await answer(['/x', '/y']);
  feed.select(1);
  feed.refresh();
  await answer(['/new', '/x', '/y']);
  expect(selected()).toBe('/y');
  feed.ask({ query: 'b' }, 20);
  await answer(['/x', '/y']);
  expect(selected()).toBe('/x');
});

test('the last row is the last hit, also when the total promised more', async () => {
  const { feed, answer, selected } = feedWithHeldReplies();
  feed.ask({ query: 'a' }, 20);
  await answer(numbered(50), 70);
  feed.select(Infinity);
  await answer(numbered(50), 70);
  await answer(numbered(50), 70);
  expect(feed.state.get().results.count).toBe(50);
  expect(selected()).toBe('/49');
});

test('a failure is shown once, and the next search clears it', async () => {
  const { feed, waiting, answer, settle } = feedWithHeldReplies();
  feed.ask({ query: 'a' }, 20);
  waiting.pop().reject(new Error('No engine'));
  await settle();
  expect(feed.state.get().failure).toBe('No engine');
  expect(waiting).toEqual([]);
  feed.refresh();
  await answer(['/a']);
  expect(feed.state.get().failure).toBeUndefined();
});
