import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/**
 * Takes the writer's lock if it is free, and gives the function that frees it. It is the system's lock on an open
 * file, so a process that dies frees it too, and nothing can go stale.
 */
export function tryLock(dataFolder: string): (() => void) | undefined {
  // package.json pins its version: 1.6 crashes Node 20 as it loads.
  const locks: { tryLock(descriptor: number): boolean } = createRequire(import.meta.url)('fs-native-extensions');
  const descriptor = openSync(join(dataFolder, 'writer.lock'), 'a', 0o600);
  if (locks.tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  return undefined;
}
