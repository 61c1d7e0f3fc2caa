import { closeSync, openSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { readAt } from './source.ts';
import { onDisk, removeFiles } from './testing/files.ts';

afterAll(removeFiles);

test.each([3, 4, 9, 100])('reading %d bytes into a used buffer gives nothing of what it held', (length) => {
  const descriptor = openSync(onDisk('a.txt', 'well'), 'r');
  expect(String(readAt(descriptor, 0, length, Buffer.from('another file')))).toBe('well'.slice(0, length));
  closeSync(descriptor);
});
