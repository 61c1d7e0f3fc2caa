import { main } from '../cli/main.ts';
import { appExecutable } from './paths.ts';

/** Runs a `dowser` command in this process, and ends it. */
export async function runCommand(args: string[]): Promise<never> {
  if (!process.defaultApp) process.env.DOWSER_APP = appExecutable;
  const code = await main(args);
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  process.exit(code);
}
