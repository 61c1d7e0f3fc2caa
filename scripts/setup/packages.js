import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { fail, npm, readJson, root, say } from './run.js';

/** @type {() => void} */
function checkNode() {
  const least = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(least, 'en', { numeric: true }) < 0) {
    fail(`Node ${least} or newer is needed, and this is ${process.versions.node}.`);
  }
}

/** @type {() => boolean} */
function matchesLockfile() {
  const record = join('node_modules', '.package-lock.json');
  if (!existsSync(join(root, record))) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, { version, optional, devOptional }]) =>
      path === '' || (installed[path] ? installed[path].version === version : optional || devOptional),
  );
}

/**
 * Installs the npm packages unless they are already the lockfile's.
 * @type {() => void}
 */
export function ensurePackages() {
  checkNode();
  // `npm ci` empties node_modules, and a linked one belongs to another checkout.
  const linked = lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink();
  if (linked || matchesLockfile()) return;
  say('installing packages');
  // Electron's packages would warn that they want Node 22, though they work on 20.
  // Every native part comes prebuilt inside its package, so no install script has work to do.
  npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error');
}
