// The set-up scripts run before `npm ci` has, so they import only Node's own modules.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const isRoot = process.getuid?.() === 0;

/** @type {(message: string) => void} */
export function say(message) {
  console.error(`dowser: ${message}`);
}

/** @type {(message: string) => never} */
export function fail(message) {
  say(message);
  process.exit(1);
}

/** @type {(...path: string[]) => any} */
export function readJson(...path) {
  return JSON.parse(readFileSync(join(root, ...path), 'utf8'));
}

/** @type {(program: string) => boolean} */
export function onPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/**
 * Runs a program to its end, and ends this script too if it fails.
 * @type {(program: string, args: string[], options?: import('node:child_process').SpawnSyncOptions) => void}
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) fail(`${[program, ...args].join(' ')} failed${error ? `: ${error.message}` : '.'}`);
}

/** @type {(...args: string[]) => void} */
export function npm(...args) {
  // On Windows npm is a batch file, which only a shell can start.
  run('npm', args, { shell: process.platform === 'win32' });
}

/**
 * Runs a program that the user will stop, passing signals on, and gives its exit code.
 * @type {(program: string, args: string[], env?: NodeJS.ProcessEnv) => Promise<number>}
 */
export async function attend(program, args, env = process.env) {
  const child = spawn(program, args, { stdio: 'inherit', env });
  process.on('SIGINT', () => child.kill('SIGINT')).on('SIGTERM', () => child.kill('SIGTERM'));
  const [code] = await once(child, 'exit');
  return code ?? 1;
}
