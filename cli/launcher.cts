#!/usr/bin/env node
// The `dowser` executable. Loading and compiling modules would be most of the time that a search takes, so the
// commands that should be instant run from one script that V8 compiled at build time (scripts/precompile.js).
// It is CommonJS because starting Node's loader of ES modules is itself a fifth of `node -e 0`.
const { existsSync, readFileSync }: typeof import('node:fs') = require('node:fs');
const { join }: typeof import('node:path') = require('node:path');
const { Script }: typeof import('node:vm') = require('node:vm');

const FOLDER = join(__dirname, 'precompiled');
const PROGRAM = './dowser.js';

/** V8 ignores a cache from another version of itself, and compiles the script as usual. */
function load(cachedData?: Buffer): { script: import('node:vm').Script; main(argv: string[]): Promise<number> } {
  const filename = join(FOLDER, 'command.js');
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const loaded = { exports: {} as typeof import('./main.ts') };
  script.runInThisContext()(loaded, require);
  return { script, main: loaded.exports.main };
}

function launch(argv: string[]): void {
  const cache = join(FOLDER, `${argv.find((word) => word === 'search' || word === 'update')}.cache`);
  if (existsSync(cache)) {
    load(readFileSync(cache))
      .main(argv)
      .then((code) => {
        process.exitCode = code;
      });
  } else import(PROGRAM);
}

if (require.main === module) launch(process.argv.slice(2));
else module.exports = { load };
