// Builds dist/dowser.cjs (cli/launcher.cts) and what it runs: the whole command as one script, and for each command
// that should be instant, V8's compiled form of the functions that one real run of it called.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root, say } from './setup/run.js';

const LAUNCHER = join(root, 'dist', 'dowser.cjs');
const FOLDER = join(root, 'dist', 'precompiled');

/** What a search loads. These go into the script with their own dependencies, so lmdb's version is pinned. */
const INLINED = /^(commander|env-paths|lmdb|porter2|snowball-stemmers)$/;
const NEVER_INLINED = /^(bun:ffi|msgpackr-extract)$/;

const SAMPLES = {
  'english.md': '# Springs\n\nThe water of the springs was found by a dowser, and it is running still.',
  'german.txt': 'Das Wasser der Quellen ist nicht von dem Berg, und es wird auch mit der Zeit nicht weniger.',
};

/** @type {import('esbuild').Plugin} */
const inlining = {
  name: 'inlining',
  setup(builder) {
    builder.onResolve({ filter: /^[^./]/ }, ({ path, importer, kind }) => {
      const inlined = kind === 'entry-point' || INLINED.test(path) || !/\.ts$/.test(importer);
      return inlined && !NEVER_INLINED.test(path) ? undefined : { external: true };
    });
    // The script has a `require` of its own, and the bundler can follow that one.
    builder.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: readFileSync(path, 'utf8')
        .replaceAll('createRequire(import.meta.url)', 'require')
        .replaceAll('const require = require;', ''),
    }));
    // lmdb looks for its native half beside its own file.
    builder.onLoad({ filter: /lmdb.dist.index\.cjs$/ }, ({ path }) => ({
      contents: `'use strict'; const __filename = require.resolve('lmdb'); ${readFileSync(path, 'utf8')}`,
    }));
  },
};

// Runs in a process of its own. A change to V8's flags, which the indexer makes, would make the cache unusable.
const RECORD = `
  const [launcher, cache, ...argv] = process.argv.slice(1);
  require('node:v8').setFlagsFromString = () => {};
  const { script, main } = require(launcher).load();
  main(argv).then((code) => {
    if (code === 0) require('node:fs').writeFileSync(cache, script.createCachedData());
    process.exitCode = code;
  });`;

/** @type {() => void} */
function recordCaches() {
  const scratch = mkdtempSync(join(tmpdir(), 'dowser-build-'));
  const env = { ...process.env, DOWSER_DATA: join(scratch, 'data') };
  /** @type {(...args: string[]) => unknown} */
  const node = (...args) => execFileSync(process.execPath, args, { env, stdio: 'pipe' });
  try {
    const folder = join(scratch, 'samples');
    mkdirSync(folder);
    for (const [name, text] of Object.entries(SAMPLES)) writeFileSync(join(folder, name), text);
    node(LAUNCHER, 'add', folder);
    for (const argv of [['search', 'water running'], ['update']]) {
      node('-e', RECORD, LAUNCHER, join(FOLDER, `${argv[0]}.cache`), ...argv);
    }
  } catch (error) {
    say(`the command works, but will start more slowly, since it could not be precompiled: ${error}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Needs the rest of the Node side built. @type {() => Promise<void>} */
export default async function precompile() {
  const common = /** @type {const} */ ({ format: 'cjs', platform: 'node', target: 'node20', logLevel: 'error' });
  rmSync(FOLDER, { recursive: true, force: true });
  await build({ ...common, entryPoints: [join(root, 'cli', 'launcher.cts')], outfile: LAUNCHER });
  const { outputFiles } = await build({
    ...common,
    entryPoints: [join(root, 'cli', 'main.ts')],
    write: false,
    bundle: true,
    plugins: [inlining],
    banner: { js: '(function (module, require) {"use strict";' },
    footer: { js: '})' },
    // A script that V8 runs by itself cannot `import()`, but Node's `require` loads ES modules too.
    supported: { 'dynamic-import': false },
    // Finding and loading a second native module takes longer than it saves.
    define: { 'process.env.MSGPACKR_NATIVE_ACCELERATION_DISABLED': '"true"' },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
  });
  // The bundler escapes strings but not regular expressions, and ASCII is read in a third of the time.
  const ascii = outputFiles[0].text.replace(
    /[\x80-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  mkdirSync(FOLDER);
  writeFileSync(join(FOLDER, 'command.js'), ascii);
  recordCaches();
}
