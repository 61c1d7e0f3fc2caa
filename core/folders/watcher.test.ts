import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tree } from './testing/tree.ts';
import { Watcher } from './watcher.ts';

test('a save is heard although the environment asks chokidar to poll', async () => {
  const root = tree({ 'a.txt': 'heron' });
  vi.stubEnv('CHOKIDAR_USEPOLLING', '1');
  // A fresh file is looked at anyway when its folder is first listed, so the watch starts as if a minute later.
  vi.spyOn(Date, 'now').mockImplementation(() => performance.timeOrigin + performance.now() + 60_000);
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
  const heard = [];
  await new Promise((ready) => {
    const watcher = new Watcher({ root }, { left: 10 }, { ready, changed: (paths) => heard.push(...paths) });
    onTestFinished(() => watcher.close());
  });
  writeFileSync(join(root, 'a.txt'), 'egret');
  await expect.poll(() => heard, { timeout: 20_000 }).toContain(join(root, 'a.txt'));
});
