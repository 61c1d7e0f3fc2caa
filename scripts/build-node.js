// Bundles everything that runs on Node. Each NAME.entry.ts becomes dist/NAME.js: a program, a process or a worker.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { oneScript } from './one-script.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const ENTRY = '.entry.ts';

/** @type {() => { in: string, out: string }[]} */
function entryPoints() {
  return readdirSync(root)
    .filter((folder) => ['core', 'cli', 'electron'].includes(folder))
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(root, folder, file)),
    )
    .filter((file) => file.endsWith(ENTRY))
    .map((file) => ({ in: file, out: basename(file, ENTRY) }));
}

/**
 * To import a CommonJS module, Node first scans its source for exports, in each thread over again.
 * @type {import('esbuild').Plugin}
 */
const inliningSmallLibraries = {
  name: 'small libraries',
  setup: (builder) =>
    builder.onResolve({ filter: /^(ignore|porter2)$/ }, ({ path }) => ({
      path: createRequire(import.meta.url).resolve(path),
    })),
};

/** @type {() => import('esbuild').BuildOptions[]} */
export function nodeBuilds() {
  const common = /** @type {const} */ ({ bundle: true, packages: 'external', logLevel: 'warning' });
  return [
    {
      ...common,
      entryPoints: entryPoints(),
      outdir: join(root, 'dist'),
      chunkNames: 'chunks/[name]-[hash]',
      splitting: true,
      plugins: [inliningSmallLibraries],
      // Writes constants into the hot loops, which otherwise load each from a variable: about a tenth of their time.
      minifySyntax: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
    },
    // What the app needs for its first result. The second is small, so it is an ordinary module.
    oneScript('./electron/engine/serve.ts', 'dist/engine-script.js', {
      alsoInlined: /stemmers|wn-\w+-exceptions|^zod$/,
    }),
    { ...oneScript('./electron/start.ts', 'dist/start.cjs'), banner: {}, footer: {} },
    // A sandboxed preload cannot be a module, or load other files.
    {
      ...common,
      entryPoints: [join(root, 'electron', 'preload.ts')],
      outfile: join(root, 'dist', 'preload.cjs'),
      format: 'cjs',
    },
  ];
}

/** @type {() => Promise<void>} */
export default async function buildNode() {
  await Promise.all(nodeBuilds().map(build));
}
