// Builds dist/dowser.cjs (cli/launcher.cts) and what it runs: the command and the stemmers as a script each, and
// V8's compiled form of the functions that real runs of them called.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { oneScript } from './one-script.js';
import { root, say } from './setup/run.js';

const LAUNCHER = join(root, 'dist', 'dowser.cjs');
const FOLDER = join(root, 'dist', 'precompiled');
const STEMMERS = 'snowball-stemmers';

/** Common and rare words, long and short texts and two languages, since each takes its own way through a search. */
const SAMPLES = Object.fromEntries([
  [
    'english.md',
    `# Springs – a guide\n\n${'The water of the springs was found, and it is running still. '.repeat(900)}`,
  ],
  ['german.txt', 'Das Wasser der Quellen ist nicht von dem Berg, und es wird auch mit der Zeit nicht weniger.'],
  ['french.txt', 'Les sources de la montagne sont dans une vallée qui est pour nous la plus belle.'],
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

// These run in processes of their own. A change to V8's flags, which the indexer makes, would spoil the cache.
const RECORD_STEMMERS = `
  const [launcher, cache] = process.argv.slice(1);
  const { script, exports } = require(launcher).load('${STEMMERS}');
  for (const name of ['basque', 'catalan', 'czech', 'slovene']) {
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

/** Needs the rest of the Node side built. @type {() => Promise<void>} */
export default async function precompile() {
  rmSync(FOLDER, { recursive: true, force: true });
  await build({
    entryPoints: [join(root, 'cli', 'launcher.cts')],
    outfile: LAUNCHER,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    logLevel: 'error',
  });
  await build(oneScript('./cli/main.ts', join(FOLDER, 'command.js')));
  await build(oneScript(STEMMERS, join(FOLDER, `${STEMMERS}.js`)));
  recordCaches();
}
