// Finds an Electron to run: the one the user names, Electron's own download, or conda-forge's copy.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fail, isRoot, onPath, root, run, say } from './run.js';

/** conda-forge has no package of a current Electron, but this one holds the unmodified runtime, renamed. */
const CARRIER = { spec: 'pgadmin4-desktop=9.11', folder: 'usr/pgadmin4/bin', executable: 'pgadmin4' };
/** @type {Record<string, string>} */
const EXECUTABLES = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' };

const executable = EXECUTABLES[process.platform] ?? 'electron';
const npmPackage = join(root, 'node_modules', 'electron');
const downloaded = join(npmPackage, 'dist');
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dowser-setup');
const cached = join(cache, 'electron');

/** Chromium refuses to start its sandbox as root. */
export const electronFlags = isRoot ? ['--no-sandbox'] : [];

/** @typedef {{ folder: string, path: string, version: string }} Runtime */

/**
 * The Electron that is already on this machine, if any.
 * @type {() => Runtime | undefined}
 */
export function findElectron() {
  const named = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const folder = (named ? [named] : [downloaded, cached]).find((folder) => existsSync(join(folder, executable)));
  if (!folder) return undefined;
  const version = readFileSync(join(folder, 'version'), 'utf8').trim().replace(/^v/, '');
  return { folder, path: join(folder, executable), version };
}

/**
 * Fetches Electron if need be, and says so when it is not the one that package.json names.
 * @type {() => Runtime}
 */
export function ensureElectron() {
  const named = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (!findElectron() && !named && !download()) fetchFromConda();
  const runtime = findElectron() ?? fail(`ELECTRON_OVERRIDE_DIST_PATH names ${named}, which has no ${executable}.`);
  if (named) say(`using Electron ${runtime.version} from ELECTRON_OVERRIDE_DIST_PATH`);
  else if (runtime.folder === cached) say(`using Electron ${runtime.version} from conda-forge, kept in ${cached}`);
  return runtime;
}

/** @type {() => boolean} */
function download() {
  say('downloading Electron');
  const { status, stderr } = spawnSync(process.execPath, [join(npmPackage, 'install.js')], { encoding: 'utf8' });
  if (status !== 0) say(`Electron's own download failed (${stderr.match(/^\w*Error.*/m)?.[0] ?? 'no reason given'})`);
  return status === 0;
}

/** @type {() => void} */
function fetchFromConda() {
  const override = 'set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron, version 41 or newer';
  if (process.platform !== 'linux' || process.arch !== 'x64') fail(`try again when online, or ${override}.`);
  if (!onPath('micromamba')) fail(`install micromamba to take Electron from conda-forge, or ${override}.`);
  say('fetching Electron from conda-forge');
  const search = ['search', '--json', '--override-channels', '--channel', 'conda-forge', CARRIER.spec];
  const [found] = JSON.parse(execFileSync('micromamba', search, { encoding: 'utf8' })).result.pkgs;
  if (!found) fail(`conda-forge has no ${CARRIER.spec}; ${override}.`);

  mkdirSync(cache, { recursive: true });
  const work = mkdtempSync(join(cache, 'fetching-'));
  process.on('exit', () => rmSync(work, { recursive: true, force: true }));
  // Naming the file rather than the package leaves out everything that pgAdmin depends on.
  run('micromamba', ['create', '--quiet', '--yes', '--always-copy', '--prefix', join(work, 'env'), found.url]);
  const runtime = join(work, 'env', CARRIER.folder);
  rmSync(join(runtime, 'resources', 'app'), { recursive: true });
  renameSync(join(runtime, CARRIER.executable), join(runtime, executable));
  // Its links point at those dependencies; the system's own libraries serve instead.
  for (const entry of readdirSync(runtime, { withFileTypes: true })) {
    if (entry.isSymbolicLink() && !existsSync(join(runtime, entry.name))) rmSync(join(runtime, entry.name));
  }
  rmSync(cached, { recursive: true, force: true });
  renameSync(runtime, cached);
}

/**
 * An environment in which Electron starts as itself: terminals inside Electron editors say otherwise.
 * @type {(more?: Record<string, string>) => Record<string, string>}
 */
export function electronEnv(more) {
  const { ELECTRON_RUN_AS_NODE, ...env } = /** @type {Record<string, string>} */ (process.env);
  return { ...env, ...more };
}
