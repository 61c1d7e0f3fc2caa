// Bundles everything that runs on Node. Each NAME.entry.ts becomes dist/NAME.js: a program, a process or a worker.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const ENTRY = '.entry.ts';

function entryPoints() {
  return readdirSync(root)
    .filter((folder) => ['core', 'cli', 'electron'].includes(folder))
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(root, folder, file)))
    .filter((file) => file.endsWith(ENTRY))
    .map((file) => ({ in: file, out: basename(file, ENTRY) }));
}

export default async function buildNode() {
  await build({
    entryPoints: entryPoints(),
    outdir: join(root, 'dist'),
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    logLevel: 'warning',
  });
}
