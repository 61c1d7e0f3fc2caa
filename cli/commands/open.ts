import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../../core/api/errors.ts';
import type { Common } from '../engine.ts';
import { inPackage } from '../package.ts';

/** Starts the app, which hands the request on if it is already running. */
export async function open(words: string[], { data }: Common): Promise<void> {
  const [program, ...args] = appCommand();
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, ...(data && { DOWSER_DATA: resolve(data) }) };
  const request = words.length > 0 ? `--open=${words.join(' ')}` : '--open';
  const app = spawn(program, [...args, request], { env, detached: true, stdio: 'ignore' });
  await once(app, 'spawn');
  app.unref();
}

function appCommand(): string[] {
  const instead = 'To search in a browser, run: dowser serve';
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new UserError(`There is no display to open the app on. ${instead}`);
  }
  if (process.env.DOWSER_APP) return [process.env.DOWSER_APP];
  const start = inPackage('scripts', 'start.js');
  if (existsSync(start)) return [process.execPath, start];
  throw new UserError(`The desktop app was not found. Set DOWSER_APP to its executable. ${instead}`);
}
