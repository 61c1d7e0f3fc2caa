import { createRequire } from 'node:module';
import { join } from 'node:path';

/** A path below the folder that Dowser is installed in. */
export function inPackage(...path: string[]): string {
  return join(createRequire(import.meta.url).resolve('#dist/dowser.js'), '..', '..', ...path);
}
