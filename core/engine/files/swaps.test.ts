import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { eventually, extractor, sandbox } from '../testing/sandbox.ts';

afterEach(() => vi.unstubAllEnvs());

test('a file that stood in for another while it was read gives way when that one is back', async () => {
  const box = sandbox({ 'notes/z/b.txt': 'own' });
  const [reads, gate] = [join(box.path(''), 'reads'), join(box.path(''), 'gate')];
  vi.stubEnv('READS', reads);
  await sleep(20);
  box.write({ 'notes/a.txt': `AWAIT ${gate}`, 'other/b.txt': 'stand-in' });
  const swap = () => {
    renameSync(box.path('notes/z'), box.path('aside'));
    renameSync(box.path('other'), box.path('notes/z'));
    renameSync(box.path('aside'), box.path('other'));
  };
  const { add, api, text } = await box.open('command', { workers: 1, extractor });
  const stored = async () => (await text(box.path('notes/z/b.txt')))[0].text;

  const adding = add(box.path('notes'));
  await eventually(() => existsSync(reads)).toBe(true);
  swap();
  writeFileSync(gate, '');
  await adding;
  expect(await stored()).toBe('stand-in');
  swap();
  await api.update({});
  await api.settled({});
  expect(await stored()).toBe('own');
});
