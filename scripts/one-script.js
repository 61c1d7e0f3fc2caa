// Bundles a program as one script, whose compiled form V8 can keep. Its value is a function like a CommonJS module's.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { runInNewContext } from 'node:vm';
import { root } from './setup/run.js';

/** What a search loads. These go into the script with their own dependencies, so lmdb's version is pinned. */
const INLINED = /^(birpc|commander|env-paths|lmdb|porter2)$/;
const NEVER_INLINED = /^(bun:ffi|msgpackr-extract)$/;
/** Those libraries load this, and the network modules under it, for cases that do not arise. */
const LAZY = /^(node:)?child_process$/;

/** The languages that only snowball-stemmers has: see core/text/stemmers.ts. */
export const SNOWBALL_LANGUAGES = ['basque', 'catalan', 'czech', 'slovene'];
const UNUSED_STEMMER = new RegExp(
  String.raw`^( {4}var (?!${SNOWBALL_LANGUAGES.join('|')})[a-z]+Stemmer) = function .*?^ {4}}\(SnowballStemmer\);`,
  'gms',
);

/** That library has a getter and a setter for each field, only to give it a first value. */
const FIELD_AS_ACCESSORS = /get: function get\(\) {\s+return Object.* = (0|null|false);\s+},\s+set: [^}]+}/g;

const LMDB_FOLDERS = "require.resolve.paths('lmdb').map((folder) => folder + '/lmdb')";

/**
 * A library's file with some changes. Throws if a new version of it no longer has what they look for.
 * @type {(path: string, changes: [RegExp, string][]) => string}
 */
function patched(path, changes) {
  return changes.reduce(
    (source, [pattern, replacement]) => {
      if (source.search(pattern) < 0) throw new Error(`${path} no longer has ${pattern}`);
      return source.replace(pattern, replacement);
    },
    readFileSync(path, 'utf8'),
  );
}

/**
 * @typedef {object} Contents
 * @property {RegExp} [alsoInlined] More libraries to put in the script.
 * @property {boolean} [forElectron]
 * @property {RegExp} [imported] Of our own modules that are imported on demand, the only ones to put in it.
 */

/** @type {(contents: Contents) => import('esbuild').Plugin} */
const inlining = ({ alsoInlined, imported = /./, forElectron }) => ({
  name: 'inlining',
  setup(builder) {
    builder.onResolve({ filter: /^\..*\.ts$/ }, ({ path, kind }) =>
      kind === 'dynamic-import' && !imported.test(path) ? { external: true } : undefined,
    );
    builder.onResolve({ filter: /^[^./]/ }, ({ path, importer, kind, namespace }) => {
      if (LAZY.test(path) && namespace === 'file' && /node_modules/.test(importer)) return { path, namespace: 'lazy' };
      if (namespace !== 'file' && kind !== 'entry-point') return { external: true };
      const inlined =
        kind === 'entry-point' || INLINED.test(path) || alsoInlined?.test(path) || !/\.ts$/.test(importer);
      if (inlined && !NEVER_INLINED.test(path)) return undefined;
      const isImportedPackage = !inlined && kind !== 'require-call' && !/^(node:|electron$)/.test(path);
      if (kind === 'import-statement' && /env-paths/.test(importer)) return { path, namespace: 'default' };
      return isImportedPackage ? { path, namespace: 'imported' } : { external: true };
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
      contents: patched(path, [
        [/^(let require\$1 =).*/m, '$1 require;'],
        [/^(let dirName =).*/m, `$1 fs$$1.realpathSync.native(${LMDB_FOLDERS}.find(fs$$1.existsSync));`],
      ]),
    }));
    // It tries a dozen places and reads Node's own executable. What it found for this build serves the same version.
    // Another version's threads would pick another file, and two copies of LMDB in a process break each other's locks.
    builder.onLoad({ filter: /node-gyp-build-optional-packages.index\.js$/ }, ({ path }) => {
      const lmdb = join(createRequire(path).resolve('lmdb'), '../..');
      const forNode = relative(lmdb, createRequire(path)(path).path(lmdb));
      const found = forElectron ? forNode.replace(/abi\d+/, 'napi') : forNode;
      const serves = forElectron ? 'true' : `process.versions.modules === '${process.versions.modules}'`;
      return {
        contents: `module.exports = (folder) => {
          const addon = { exports: {} };
          try {
            if (${serves}) process.dlopen(addon, require('node:path').join(folder, ${JSON.stringify(found)}));
          } catch {}
          return addon.exports.Env ? addon.exports : require('./node-gyp-build.js')(folder);
        }`,
      };
    });
    // It writes and compiles a long function at each start. The `eval` would also stop the whole script being minified.
    builder.onLoad({ filter: /ordered-binary.dist.index\.cjs$/ }, ({ path }) => {
      const written = runInNewContext(`${readFileSync(path, 'utf8')}; makeStringBuilder()`, { exports: {}, Buffer });
      return { contents: patched(path, [[/eval\(makeStringBuilder\(\)\)/, `(${written.replaceAll('$', '$$$$')})`]]) };
    });
    builder.onLoad({ filter: /snowball-stemmers\.js$/ }, ({ path }) => ({
      contents: patched(path, [
        [UNUSED_STEMMER, '$1;'],
        [FIELD_AS_ACCESSORS, 'value: $1'],
      ]),
    }));
    // These tables are thousands of assignments, which take ten times as long as the same in JSON.
    builder.onLoad({ filter: /wn-\w+-exceptions\.js$/ }, ({ path }) => ({
      contents: `module.exports = JSON.parse(${JSON.stringify(JSON.stringify(createRequire(path)(path)))})`,
    }));
    // The bundler takes whatever `require` gives for the default export, which is wrong for an ES module.
    builder.onLoad({ filter: /./, namespace: 'imported' }, ({ path }) => ({
      contents: `export * from '${path}';
        const all = require('${path}');
        export default all[Symbol.toStringTag] === 'Module' ? all.default : all;`,
    }));
    // The bundler would copy every property of these modules, to give what `require` does.
    builder.onLoad({ filter: /./, namespace: 'default' }, ({ path }) => ({
      contents: `export default require('${path}')`,
    }));
    builder.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = new Proxy({}, { get: (_, name) => require('${path}')[name] })`,
    }));
  },
});

/**
 * The bundler escapes strings but not regular expressions, and ASCII is read in a third of the time.
 * @type {import('esbuild').Plugin}
 */
const writingAscii = {
  name: 'ascii',
  setup(builder) {
    builder.onEnd(({ outputFiles = [] }) => {
      for (const { path, text } of outputFiles) {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(
          path,
          text.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
        );
      }
    });
  },
};

/** @type {(entry: string, outfile: string, contents?: Contents) => import('esbuild').BuildOptions} */
export function oneScript(entry, outfile, contents = {}) {
  return {
    absWorkingDir: root,
    entryPoints: [entry],
    outfile,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    logLevel: 'error',
    write: false,
    bundle: true,
    plugins: [inlining(contents), writingAscii],
    banner: { js: '(function (module, exports, require) {"use strict";' },
    footer: { js: '})' },
    // A script that V8 runs by itself cannot `import()`, but Node's `require` loads ES modules too.
    supported: { 'dynamic-import': false },
    // Finding and loading a second native module takes longer than it saves.
    define: { 'process.env.MSGPACKR_NATIVE_ACCELERATION_DISABLED': '"true"' },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
  };
}
