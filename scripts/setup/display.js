import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** @type {() => boolean} */
export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/**
 * Where there is no display, starts a virtual one for this process and its children.
 * @type {() => Promise<void>}
 */
export async function ensureDisplay() {
  if (hasDisplay()) return;
  // Xvfb picks a free number, and writes it to the given descriptor once it is ready.
  const args = ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset'];
  const xvfb = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(xvfb, 'exit').then(() => Promise.reject(new Error('Xvfb did not start.')));
  const [number] = await Promise.race([once(xvfb.stdout, 'data'), ended]);
  process.env.DISPLAY = `:${String(number).trim()}`;
  /** @type {import('node:net').Socket} */ (xvfb.stdout).unref();
  xvfb.unref();
  process.on('exit', () => xvfb.kill());
}
