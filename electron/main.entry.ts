// Electron's main process. The packaged executable is the `dowser` command too.
import { app, dialog } from 'electron';
import { readArguments } from './arguments.ts';
import { start } from './start.ts';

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
  start(invocation).catch((error) => {
    console.error(error);
    dialog.showErrorBox('Dowser cannot start', error.message);
    app.exit(1);
  });
}
