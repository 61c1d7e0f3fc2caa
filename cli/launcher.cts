#!/usr/bin/env node
// The `dowser` executable. Loading and compiling modules would be most of the time that a search takes, so the
// commands that should be instant run from scripts that V8 compiled at build time (scripts/precompile.js).
// It is CommonJS because starting Node's loader of ES modules is itself a fifth of `node -e 0`.
const { existsSync, readFileSync }: typeof import('node:fs') = require('node:fs');
const { join }: typeof import('node:path') = require('node:path');
const { Script }: typeof import('node:vm') = require('node:vm');
const { commandWord, isPlainSearch, LEFT_OUT }: typeof import('./launching.ts') = require('./launching.ts');
const { isDevice }: typeof import('./terminal/streams.ts') = require('./terminal/streams.ts');

const FOLDER = join(__dirname, 'precompiled');
const PROGRAM = './dowser.js';
/** Few searches need any one of these, so each is a script of its own. */
const PIECES = /stemmers|wn-\w+-exceptions/;

const pieces = new Map<string, unknown>();

function nameOfPiece(id: string): string {
  return id.replace(/^@/, '').replace(/\W/g, '-');
}

function requireForScript(id: string): unknown {
  // `node:module` would start the loader of ES modules too.
  if (id === 'module' || id === 'node:module') return module.constructor;
  if (id.endsWith('.ts')) throw Object.assign(new Error(`${id} is not in this script.`), { code: LEFT_OUT });
  if (!PIECES.test(id)) return require(id);
  if (!pieces.has(id)) pieces.set(id, load(nameOfPiece(id)).exports);
  return pieces.get(id);
}
requireForScript.resolve = require.resolve;

/** V8 ignores a cache from another version of itself, and compiles the script as usual. */
function load<Exports>(name: string): { script: import('node:vm').Script; exports: Exports } {
  const filename = join(FOLDER, `${name}.js`);
  const cachedData = readFileSync(join(FOLDER, `${name}.cache`));
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const loaded = { exports: {} as Exports };
  script.runInThisContext()(loaded, loaded.exports, requireForScript);
  return { script, exports: loaded.exports };
}

/**
 * One search is over before V8 could finish optimising it in full, and the process would wait for that at its end.
 * With a flag changed, V8 refuses Node's compiled modules, so those that a search needs are loaded first.
 */
function tuneForOneSearch(): void {
  for (const name of ['node:zlib', 'node:os']) require(name);
  if (isDevice('stdout')) void process.stdout;
  const { setFlagsFromString }: typeof import('node:v8') = require('node:v8');
  setFlagsFromString('--no-turbo-inlining --no-baseline-batch-compilation --regexp-tier-up-ticks=50');
  // Waking threads to collect so little, and mapping more room for it, take longer than the collecting.
  setFlagsFromString('--no-parallel-scavenge --semi-space-growth-factor=1');
  // V8 complains of flags that it does not know, and these went after Node 20.
  if (process.versions.node.startsWith('20.'))
    setFlagsFromString('--interrupt-budget=500000 --interrupt-budget-factor-for-feedback-allocation=24');
}

async function launch(argv: string[]): Promise<void> {
  const command = commandWord(argv);
  // A file of queries runs long enough to gain from the ordinary modules, which V8 optimises better.
  const isQuick = command === 'update' || (command === 'search' && !argv.some((word) => word.startsWith('--queries')));
  const script = isPlainSearch(argv) ? 'plain-search' : command;
  if (!isQuick || !existsSync(join(FOLDER, `${script}.cache`))) return import(PROGRAM);
  const { main } = load<typeof import('./main.ts')>(script as string).exports;
  if (command === 'search') tuneForOneSearch();
  try {
    process.exitCode = await main(argv);
  } catch {
    // The script for one search has nothing else in it. This one needs more, such as a repair, and starts over.
    const { spawnSync }: typeof import('node:child_process') = require('node:child_process');
    process.exitCode =
      spawnSync(process.execPath, [join(__dirname, PROGRAM), ...argv], { stdio: 'inherit' }).status ?? 1;
  }
  // Once all is written, there is no need to take the heap apart. A search leaves nothing running.
  if (command === 'search') process.exit();
  process.once('beforeExit', () => process.exit());
}

if (require.main === module) launch(process.argv.slice(2));
else module.exports = { PIECES, load, nameOfPiece, tuneForOneSearch };
