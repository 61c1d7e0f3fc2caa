// Bundles everything that runs on Node. Each NAME.entry.ts becomes dist/NAME.js: a program, a process or a worker.
import { readdirSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { build } from 'esbuild';
import { build as buildModules } from 'rolldown';
import { oneScript } from './one-script.js';
import { root } from './setup/run.js';

export const NODE_FOLDERS = ['core', 'cli', 'electron'].map((folder) => join(root, folder));
const ENTRY = '.entry.ts';
/** To import a CommonJS module, Node first scans its source for exports, in each thread over again. */
const INLINED = ['ignore', 'porter2'];

/** @type {() => Record<string, string>} */
function entryPoints() {
  const files = NODE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  return Object.fromEntries(files.filter((file) => file.endsWith(ENTRY)).map((file) => [basename(file, ENTRY), file]));
}

/** @type {() => Promise<void>} */
export default async function buildNode() {
  await Promise.all([
    // Unlike esbuild it keeps a module's `const`s, which V8 then writes into the hot loops: a tenth of their time.
    buildModules({
      input: entryPoints(),
      platform: 'node',
      external: (id) => !id.startsWith('.') && !isAbsolute(id) && !INLINED.includes(id),
      transform: { target: 'node20' },
      optimization: { inlineConst: { mode: 'all', pass: 3 } },
      output: { dir: join(root, 'dist'), chunkFileNames: 'chunks/[name]-[hash].js', comments: false },
    }),
    // What the app needs for its first result. The second is small, so it is an ordinary module.
    build(
      oneScript('./electron/engine/serve.ts', 'dist/engine-script.js', {
        alsoInlined: /stemmers|wn-\w+-exceptions|^zod$/,
        // The app indexes in a thread, which runs the ordinary modules.
        imported: /^(?!.*in-process)/,
        forElectron: true,
      }),
    ),
    build({ ...oneScript('./electron/start.ts', 'dist/start.cjs'), banner: {}, footer: {} }),
    // A sandboxed preload cannot be a module, or load other files.
    build({
      entryPoints: [join(root, 'electron', 'preload.ts')],
      outfile: join(root, 'dist', 'preload.cjs'),
      format: 'cjs',
      bundle: true,
      packages: 'external',
      logLevel: 'warning',
    }),
  ]);
}
