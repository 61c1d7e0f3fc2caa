#!/usr/bin/env node
// The `dowser` executable. Loading and compiling modules would be most of the time that a search takes, so the
// commands that should be instant run from scripts that V8 compiled at build time (scripts/precompile.js).
// It is CommonJS because starting Node's loader of ES modules is itself a fifth of `node -e 0`.
const { existsSync, readFileSync }: typeof import('node:fs') = require('node:fs');
const { join }: typeof import('node:path') = require('node:path');
const { Script }: typeof import('node:vm') = require('node:vm');

const FOLDER = join(__dirname, 'precompiled');
const PROGRAM = './dowser.js';
/** As large as the whole command, and of no use to an index that is all English, so it is a script of its own. */
const STEMMERS = 'snowball-stemmers';

let stemmers: unknown;

function requireForScript(id: string): unknown {
  // `node:module` would start the loader of ES modules too.
  if (id === 'module' || id === 'node:module') return module.constructor;
  if (id !== STEMMERS) return require(id);
  stemmers ??= load(STEMMERS, STEMMERS).exports;
  return stemmers;
}
requireForScript.resolve = require.resolve;

/** V8 ignores a cache from another version of itself, and compiles the script as usual. */
function load<Exports>(name: string, cache?: string): { script: import('node:vm').Script; exports: Exports } {
  const filename = join(FOLDER, `${name}.js`);
  const cachedData = cache ? readFileSync(join(FOLDER, `${cache}.cache`)) : undefined;
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const loaded = { exports: {} as Exports };
  script.runInThisContext()(loaded, loaded.exports, requireForScript);
  return { script, exports: loaded.exports };
}

async function launch(argv: string[]): Promise<void> {
  const command = argv.find((word) => word === 'search' || word === 'update');
  if (!existsSync(join(FOLDER, `${command}.cache`))) return import(PROGRAM);
  process.exitCode = await load<typeof import('./main.ts')>('command', command).exports.main(argv);
  // Once all is written, there is no need to take the heap apart.
  process.once('beforeExit', () => process.exit());
}

if (require.main === module) launch(process.argv.slice(2));
else module.exports = { load };
