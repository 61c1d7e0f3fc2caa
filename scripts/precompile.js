// Builds dist/dowser.cjs (cli/launcher.cts) and the scripts that it runs: the whole command for `update`, the part
// that one search needs with options and without, and their pieces. Each has a cache: V8's compiled form of the
// functions that real runs called.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { oneScript, SNOWBALL_LANGUAGES } from './one-script.js';
import { root, say } from './setup/run.js';

const LAUNCHER = join(root, 'dist', 'dowser.cjs');
const FOLDER = join(root, 'dist', 'precompiled');

/** Common and rare words, long and short texts, copies and records, since each takes its own way through a search. */
const SAMPLES = Object.fromEntries([
  [
    'english.md',
    `# Springs – a guide\n\n${'The water of the springs was found, and it is running still. '.repeat(900)}`,
  ],
  ['german.txt', 'Das Wasser der Quellen ist nicht von dem Berg, und es wird auch mit der Zeit nicht weniger.'],
  ...Array.from({ length: 400 }, (_, n) => [
    `well-${n}.txt`,
    `Well ${n % 390} has ${n % 9 ? 'still' : 'running'} water.`,
  ]),
]);
const RECORDS = Array.from({ length: 9000 }, (_, id) =>
  JSON.stringify({ id, text: `The ${id % 7 ? 'spring' : 'springs'} ${'runs '.repeat(id % 5)}to well${id % 99}.` }),
);
const SEARCHES = [
  ['water running'],
  ['springs'],
  ['the spring runs'],
  ['guide found'],
  ['"running water"'],
  ['"the springs"'],
  ['springs OR well OR runs'],
  ['--prefix', 'water ru'],
  ['--prefix', 'the we'],
  ['--prefix', 'wel'],
  ['--json', 'water type:text'],
].map((words) => ['search', ...words]);
const RUNS = { 'plain-search': SEARCHES.filter((words) => words.length === 2), search: SEARCHES, update: [['update']] };
/** What a search imports as it goes, if all is well with the index. */
const IN_A_SEARCH = 'commands.search|reading.status|link.socket';
const IMPORTED = { 'plain-search': IN_A_SEARCH, search: `program|${IN_A_SEARCH}` };

// These run in processes of their own. V8 takes a cache only under the flags that it was made with.
const RECORD_PIECES = `
  const [launcher, folder, ...names] = process.argv.slice(1);
  require(launcher).tuneForOneSearch();
  for (const name of names) {
    const { script, exports } = require(launcher).load(name);
    const stemmers = exports.newStemmer ? ${JSON.stringify(SNOWBALL_LANGUAGES)}.map(exports.newStemmer) : [];
    for (const word of ['springs', 'locations', 'running', 'data']) {
      exports.stemmer?.(word);
      for (const stemmer of stemmers) stemmer.stem(word);
    }
    fs.writeFileSync(path.join(folder, name + '.cache'), script.createCachedData());
  }`;
const RECORD_COMMAND = `
  const [launcher, cache, name, runs] = process.argv.slice(1);
  const { script, exports } = require(launcher).load(name);
  (async () => {
    // V8 notes which functions grew hot, and compiles those further as soon as they are called. Few are, in one run.
    v8.setFlagsFromString('--no-sparkplug');
    for (const words of JSON.parse(runs)) assert.equal(await exports.main(words), 0);
    v8.setFlagsFromString('--sparkplug');
    fs.writeFileSync(cache, script.createCachedData());
  })();`;

/** @type {(pieces: string[]) => void} */
function recordCaches(pieces) {
  const scratch = mkdtempSync(join(tmpdir(), 'dowser-build-'));
  const env = { ...process.env, DOWSER_DATA: join(scratch, 'data') };
  /** @type {(...args: string[]) => unknown} */
  const node = (...args) => execFileSync(process.execPath, args, { env, stdio: 'pipe' });
  try {
    const [folder, records] = [join(scratch, 'samples'), join(scratch, 'records.jsonl')];
    mkdirSync(folder);
    for (const [name, text] of Object.entries(SAMPLES)) writeFileSync(join(folder, name), text);
    writeFileSync(records, RECORDS.join('\n'));
    node(LAUNCHER, 'add', folder);
    node(LAUNCHER, 'add', '--records', records);
    for (const name of [...pieces, ...Object.keys(RUNS)]) writeFileSync(join(FOLDER, `${name}.cache`), '');
    node('-e', RECORD_PIECES, LAUNCHER, FOLDER, ...pieces);
    for (const [name, runs] of Object.entries(RUNS)) {
      node('-e', RECORD_COMMAND, LAUNCHER, join(FOLDER, `${name}.cache`), name, JSON.stringify(runs));
    }
  } catch (error) {
    rmSync(FOLDER, { recursive: true });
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
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    logLevel: 'error',
  });
  const { PIECES, nameOfPiece } = createRequire(import.meta.url)(LAUNCHER);
  const { metafile } = await build({ ...oneScript('./cli/main.ts', join(FOLDER, 'update.js')), metafile: true });
  for (const [name, imported] of Object.entries(IMPORTED)) {
    const script = oneScript('./cli/main.ts', join(FOLDER, `${name}.js`), { imported: new RegExp(imported) });
    await build({ ...script, minify: true });
  }
  const required = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  const pieces = [...new Set(required)].filter((id) => PIECES.test(id));
  await Promise.all(pieces.map((id) => build(oneScript(id, join(FOLDER, `${nameOfPiece(id)}.js`)))));
  recordCaches(pieces.map(nameOfPiece));
}
