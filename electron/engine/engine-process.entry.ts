// The engine's own process: a damaged store can kill it outright, and the window has to outlive that.
// Loading and compiling modules would be most of its start, so it runs one script and keeps what V8 made of it.
import { createRequire } from 'node:module';

// Importing these would have Node load everything that they only offer.
const require = createRequire(import.meta.url);
const { existsSync, mkdirSync, readFileSync, rmSync, statSync }: typeof import('node:fs') = require('node:fs');
const { join }: typeof import('node:path') = require('node:path');
const { Script }: typeof import('node:vm') = require('node:vm');

const [data, cacheFolder, presumption] = process.argv.slice(2);
const filename = join(import.meta.dirname, 'engine-script.js');
// V8 refuses a cache from another version of itself, but knows a script only by its length.
const { ino, ctimeMs } = statSync(filename);
const cache = join(cacheFolder, `${ino}-${ctimeMs}`);
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });

const isCompiled = script.cachedDataRejected === false;
// A collection would drop the code that has run only once, which is the code that a start needs.
if (!isCompiled) require('node:v8').setFlagsFromString('--no-flush-bytecode');

function keepCompiled(): void {
  // V8 takes a cache only under the flags that it was made with.
  require('node:v8').setFlagsFromString('--flush-bytecode');
  rmSync(cacheFolder, { recursive: true, force: true });
  mkdirSync(cacheFolder, { recursive: true });
  const write: typeof import('write-file-atomic') = require('write-file-atomic');
  write.sync(cache, script.createCachedData());
}

const loaded = { exports: {} as typeof import('./serve.ts') };
script.runInThisContext()(loaded, loaded.exports, require);
loaded.exports.serve({ data, presumeDamaged: presumption === 'damaged' }, isCompiled ? undefined : keepCompiled);
