import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { extractor } from './sandbox.ts';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
let program = '';

/** Starts resident.ts. `outcome` is 'settled' or 'died', whichever comes first. */
export function startResident({ data, root }) {
  if (!program) {
    // Inside the project, so that it finds the packages and the workers.
    program = here(`../../../test-results/resident-${process.env.VITEST_POOL_ID}.js`);
    buildSync({
      entryPoints: [here('resident.ts')],
      outfile: program,
      bundle: true,
      format: 'esm',
      platform: 'node',
      packages: 'external',
    });
  }
  const child = spawn(process.execPath, [program, data, root, extractor], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  return { kill, outcome: Promise.race([exited.then(() => 'died'), once(child.stdout, 'data').then(() => 'settled')]) };
}
