// Builds dist/dowser.cjs (cli/launcher.cts) and what it runs: the command and the stemmers as a script each, and
// V8's compiled form of the functions that real runs of them called.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root, say } from './setup/run.js';

const LAUNCHER = join(root, 'dist', 'dowser.cjs');
const FOLDER = join(root, 'dist', 'precompiled');
const STEMMERS = 'snowball-stemmers';

/** What a search loads. These go into the script with their own dependencies, so lmdb's version is pinned. */
const INLINED = /^(commander|env-paths|lmdb|porter2|wink-eng-lite-web-model.dist.wn-.*)$/;
const NEVER_INLINED = /^(bun:ffi|msgpackr-extract)$/;
/** Those libraries load this, and the network modules under it, for cases that do not arise. */
const LAZY = /^(node:)?child_process$/;

/** Common and rare words, long and short texts and two languages, since each takes its own way through a search. */
const SAMPLES = Object.fromEntries([
  [
    'english.md',
    `# Springs – a guide\n\n${'The water of the springs was found, and it is running still. '.repeat(900)}`,
  ],
  ['german.txt', 'Das Wasser der Quellen ist nicht von dem Berg, und es wird auch mit der Zeit nicht weniger.'],
  ...Array.from({ length: 400 }, (_, n) => [`well-${n}.txt`, `Well ${n} has ${n % 9 ? 'still' : 'running'} water.`]),
]);
const RUNS = {
  search: [
    ['water running'],
    ['springs'],
    ['guide found'],
    ['"running water"'],
    ['springs OR well'],
    ['--prefix', 'water ru'],
    ['--json', 'water type:text'],
  ],
  update: [[]],
};

/** @type {import('esbuild').Plugin} */
const inlining = {
  name: 'inlining',
  setup(builder) {
    builder.onResolve({ filter: /^[^./]/ }, ({ path, importer, kind, namespace }) => {
      if (LAZY.test(path) && namespace === 'file' && /node_modules/.test(importer)) return { path, namespace: 'lazy' };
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
    // lmdb looks for its native half beside its own file. Resolving it by name would load the ES module resolver.
    builder.onLoad({ filter: /lmdb.dist.index\.cjs$/ }, ({ path }) => ({
      contents: `'use strict';
        const __filename = require.resolve(require.resolve.paths('lmdb')
          .map((folder) => folder + '/lmdb/dist/index.cjs').find(require('node:fs').existsSync));
        ${readFileSync(path, 'utf8')}`,
    }));
    // These tables are thousands of assignments, which take ten times as long as the same in JSON.
    builder.onLoad({ filter: /wn-\w+-exceptions\.js$/ }, ({ path }) => ({
      contents: `module.exports = JSON.parse(${JSON.stringify(JSON.stringify(createRequire(path)(path)))})`,
    }));
    builder.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = new Proxy({}, { get: (_, name) => require('${path}')[name] })`,
    }));
  },
};

// These run in processes of their own. A change to V8's flags, which the indexer makes, would spoil the cache.
const RECORD_STEMMERS = `
  const [launcher, cache] = process.argv.slice(1);
  const { script, exports } = require(launcher).load('${STEMMERS}');
  for (const name of exports.algorithms()) {
    for (const word of ['springs', 'locations', 'running', 'data']) exports.newStemmer(name).stem(word);
  }
  fs.writeFileSync(cache, script.createCachedData());`;
const RECORD_COMMAND = `
  const [launcher, cache, command, runs] = process.argv.slice(1);
  v8.setFlagsFromString = () => {};
  const { script, exports } = require(launcher).load('command');
  (async () => {
    for (const words of JSON.parse(runs)) assert.equal(await exports.main([command, ...words]), 0);
    fs.writeFileSync(cache, script.createCachedData());
  })();`;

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
    node('-e', RECORD_STEMMERS, LAUNCHER, join(FOLDER, `${STEMMERS}.cache`));
    for (const [command, runs] of Object.entries(RUNS)) {
      node('-e', RECORD_COMMAND, LAUNCHER, join(FOLDER, `${command}.cache`), command, JSON.stringify(runs));
    }
  } catch (error) {
    say(`the command works, but will start more slowly, since it could not be precompiled: ${error}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const COMMON = /** @type {const} */ ({ format: 'cjs', platform: 'node', target: 'node20', logLevel: 'error' });

/** @type {(name: string, entry: string) => Promise<void>} */
async function writeScript(name, entry) {
  const { outputFiles } = await build({
    ...COMMON,
    absWorkingDir: root,
    entryPoints: [entry],
    write: false,
    bundle: true,
    plugins: [inlining],
    banner: { js: '(function (module, exports, require) {"use strict";' },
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
  writeFileSync(join(FOLDER, `${name}.js`), ascii);
}

/** Needs the rest of the Node side built. @type {() => Promise<void>} */
export default async function precompile() {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  await build({ ...COMMON, entryPoints: [join(root, 'cli', 'launcher.cts')], outfile: LAUNCHER });
  await writeScript('command', './cli/main.ts');
  await writeScript(STEMMERS, STEMMERS);
  recordCaches();
}
