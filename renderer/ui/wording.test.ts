import { expect, test } from 'vitest';
import { formatBytes, formatWhen } from './format.ts';
import { nameOf, trailOf } from './locations.ts';

test.each([
  ['/home/me/Documents/tax/2026.zip!/may.txt', '/home/me/Documents', 'Documents|tax|2026.zip|may.txt'],
  ['C:\\Users\\me\\Work\\a.txt', 'C:\\Users\\me\\Work', 'Work|a.txt'],
  ['/data/back\\slash.txt', '/', 'data|back\\slash.txt'],
  ['https://example.org/%E6%B0%B4/100%', 'https://example.org/', 'example.org|%E6%B0%B4|100%'],
  ['https://example.org/%E6%B0%B4/', 'https://example.org/', 'example.org|水'],
])('the trail of %s', (location, root, expected) => {
  expect(trailOf(location, root).join('|')).toBe(expected);
});

test('a source is named by its folder or its address', () => {
  expect(['/home/me/Work', '/', 'https://example.org/docs/'].map(nameOf)).toEqual(['Work', '/', 'example.org/docs']);
});

test('sizes and ages round into the next unit', () => {
  expect([1, 999, 999_700, 25_400_000].map(formatBytes)).toEqual(['1 byte', '999 bytes', '1 MB', '25 MB']);
  const now = Date.UTC(2026, 0, 10);
  expect([now - 5_000, now - 7_200_000, 0, 1e18].map((time) => formatWhen(time, now))).toEqual([
    'just now',
    '2 hours ago',
    '',
    '',
  ]);
});
