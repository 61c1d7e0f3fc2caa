import { main } from '../cli/main.ts';
import { appExecutable } from './paths.ts';

/** Runs a `dowser` command in this process, and ends it. */
export async function runCommand(args: string[]): Promise<never> {
  // `dowser open` starts this executable again, which root can do only without the sandbox.
  if (!process.defaultApp) process.env.DOWSER_APP = appExecutable;
  if (process.getuid?.() === 0) process.env.ELECTRON_DISABLE_SANDBOX = '1';
  // As `process.noAsar` does, but for the worker threads.
  process.env.ELECTRON_NO_ASAR = '1';
  const code = await main(args);
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  process.exit(code);
}
