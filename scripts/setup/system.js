// What Linux must have installed to run Electron and the tests.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fail, isRoot, onPath, run, say } from './run.js';

/** @typedef {'libraries' | 'Xvfb' | 'chromium'} Need */
/** @typedef {{ program: string, refresh?: string[], install: string[], packages: Record<Need, string[]> }} Manager */

/** @type {Manager[]} */
const MANAGERS = [
  {
    program: 'apt-get',
    refresh: ['update', '-qq'],
    // `satisfy` takes alternatives, and newer releases have renamed two of these.
    install: ['satisfy', '-y', '-qq', '--no-install-recommends'],
    packages: {
      libraries: ['libgtk-3-0t64|libgtk-3-0', 'libasound2t64|libasound2', 'libnss3', 'libgbm1'],
      Xvfb: ['xvfb'],
      chromium: ['chromium'],
    },
  },
  {
    program: 'dnf',
    install: ['install', '-y'],
    packages: {
      libraries: ['gtk3', 'alsa-lib', 'nss', 'mesa-libgbm'],
      Xvfb: ['xorg-x11-server-Xvfb'],
      chromium: ['chromium'],
    },
  },
  {
    program: 'pacman',
    install: ['-S', '--needed', '--noconfirm'],
    packages: { libraries: ['gtk3', 'alsa-lib', 'nss', 'mesa'], Xvfb: ['xorg-server-xvfb'], chromium: ['chromium'] },
  },
];

/** @type {(electron: string) => boolean} */
function lacksLibraries(electron) {
  return spawnSync('ldd', [electron], { encoding: 'utf8' }).stdout?.includes('not found');
}

/**
 * Installs what is missing when root, and otherwise stops with the command that does.
 * @type {(electron: string, programs?: ('Xvfb' | 'chromium')[]) => void}
 */
export function ensureSystem(electron, programs = []) {
  if (process.platform !== 'linux') return;
  /** @type {Need[]} */
  const missing = programs.filter((program) => !onPath(program));
  if (lacksLibraries(electron)) missing.push('libraries');
  if (missing.length > 0) install(missing);
  if (!isRoot) checkSandbox(electron);
}

/** @type {(missing: Need[]) => void} */
function install(missing) {
  const names = missing.join(', ').replace('libraries', "Electron's libraries (GTK 3, NSS, ALSA, GBM)");
  const manager = MANAGERS.find(({ program }) => onPath(program));
  if (!manager) fail(`please install ${names}.`);
  const args = [...manager.install, ...missing.flatMap((need) => manager.packages[need])];
  if (!isRoot) {
    const quoted = args.map((arg) => (arg.includes('|') ? `'${arg}'` : arg));
    fail(`this system lacks ${names}. To install:\n\n  sudo ${manager.program} ${quoted.join(' ')}\n`);
  }
  say(`installing ${names}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  if (manager.refresh) run(manager.program, manager.refresh, { env });
  run(manager.program, args, { env });
}

/**
 * Chromium's sandbox needs user namespaces or, where those are denied (Ubuntu 24.04), a helper owned by root.
 * @type {(electron: string) => void}
 */
function checkSandbox(electron) {
  const SET_UID = 0o4000;
  const helper = join(dirname(electron), 'chrome-sandbox');
  const { uid, mode } = statSync(helper);
  if ((uid === 0 && mode & SET_UID) || !spawnSync('unshare', ['--map-root-user', 'true']).status) return;
  fail(
    `this system denies the user namespaces that Electron's sandbox uses. To let its helper make them:\n\n  sudo chown root '${helper}' && sudo chmod 4755 '${helper}'\n`,
  );
}
