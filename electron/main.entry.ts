// Electron's main process. The packaged executable is the `dowser` command too.
import { createRequire } from 'node:module';
import { readArguments } from './arguments.ts';

// Electron's `fs` passes off any .asar file as a folder, and the index has to see the disk as it is.
process.noAsar = true;

// From a checkout, the app's own folder is among the arguments.
const words = process.argv.slice(1);
if (process.defaultApp) words.splice(0, words.findIndex((word) => !word.startsWith('-')) + 1);
const invocation = readArguments(words);

if ('command' in invocation) {
  // Chromium starts only once this module has finished, so a command needs no display.
  const { runCommand } = await import('./command-line.ts');
  await runCommand(invocation.command);
} else {
  // Built as one file, which loads in a fraction of the time that its modules would.
  const { start }: typeof import('./start.ts') = createRequire(import.meta.url)('./start.cjs');
  start(invocation);
}
