// `npm start`: installs and builds what is missing or stale, then opens the app. Arguments go to the app.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hasDisplay } from './setup/display.js';
import { electronEnv, electronFlags, ensureElectron } from './setup/electron.js';
import { ensurePackages } from './setup/packages.js';
import { attend, fail, root, run, say } from './setup/run.js';
import { ensureSystem } from './setup/system.js';

const SOURCES = ['core', 'cli', 'electron', 'renderer'];
const OUTPUTS = ['main.js', 'dowser.js', 'renderer/index.html'];

/** @type {(...path: string[]) => number} */
function modified(...path) {
  return statSync(join(root, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** @type {() => boolean} */
function isStale() {
  const built = Math.min(...OUTPUTS.map((file) => modified('dist', file)));
  const sources = SOURCES.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  return ['package-lock.json', ...sources].some((file) => modified(file) > built);
}

const args = process.argv.slice(2);
// `dowser open` comes this way, from a build that is in use.
const opening = args.some((arg) => arg.startsWith('--open'));
if (opening && !hasDisplay()) fail('there is no display to open a window on. Try `dowser serve`.');

ensurePackages();
if (!opening && isStale()) {
  say('building');
  run(process.execPath, [join('scripts', 'build.js')]);
}

if (hasDisplay()) {
  const electron = ensureElectron().path;
  if (!opening) ensureSystem(electron);
  process.exitCode = await attend(electron, [root, ...electronFlags, ...args], electronEnv());
} else {
  say('there is no display, so Dowser starts in your browser instead: open the link below');
  process.exitCode = await attend(process.execPath, [join(root, 'dist', 'dowser.js'), 'serve', '--manage', ...args]);
}
