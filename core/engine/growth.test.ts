import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPage } from '../crawl/read-page.ts';
import { eventually, filesBelow, sandbox } from './testing/sandbox.ts';

const PAGE = 4096;
const noise = (name, bytes) => createHash('shake256', { outputLength: bytes }).update(name).digest('base64');

test('a resident merges and compacts by itself once it is idle', async () => {
  const box = sandbox({ 'a.txt': noise('a', 600_000), 'b.txt': 'heron' });
  const { add, api } = await box.open('resident');
  await add();
  const full = (await api.stats()).bytesOnDisk;
  box.write({ 'a.txt': 'egret' });
  await eventually(async () => (await api.stats()).bytesOnDisk).toBeLessThan(full / 4);
});

test('saving one small file rewrites only a few pages of the store', async () => {
  const box = sandbox(Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`${at}.txt`, noise(`${at}`, 2000)])));
  const indexed = async () => {
    const { add, close } = await box.open();
    await add();
    await close();
    const path = filesBelow(join(box.data, 'index')).find((each) => each.endsWith('.mdb'));
    return { path, bytes: readFileSync(path) };
  };
  const before = await indexed();
  box.write({ '7.txt': 'heron' });
  const after = await indexed();
  let changed = 0;
  for (let at = 0; at < after.bytes.length; at += PAGE) {
    if (!after.bytes.subarray(at, at + PAGE).equals(before.bytes.subarray(at, at + PAGE))) changed++;
  }
  expect([after.path, before.bytes.length > 200 * PAGE]).toEqual([before.path, true]);
  expect(changed).toBeGreaterThan(0);
  expect(changed).toBeLessThan(50);
});

test('only the first 100,000 links of a page are kept', async () => {
  const bytes = Buffer.from(Array.from({ length: 100_010 }, (_, at) => `<a href=/${at}>x</a>`).join(''));
  const { targets } = await readPage({ url: 'http://localhost/', bytes, contentType: 'text/html' }, () => {});
  expect(targets.slice(targets.lastIndexOf('\n') + 1)).toBe('http://localhost/99999');
});
