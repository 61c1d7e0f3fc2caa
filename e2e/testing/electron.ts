import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type ElectronApplication } from '@playwright/test';
import { ensureDisplay } from '../../scripts/setup/display.js';
import { findElectron } from '../../scripts/setup/electron.js';
import { isRoot } from '../../scripts/setup/run.js';

/** Keeps Chromium off the network beyond loopback, and out of the real keychain. */
export const TEST_SWITCHES = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.*',
  '--password-store=basic',
  '--use-mock-keychain',
];

export async function electronPath(): Promise<string> {
  await ensureDisplay();
  const runtime = findElectron();
  if (!runtime) throw new Error('Electron is not installed yet. `npm test` installs it.');
  return runtime.path;
}

/** An Electron that file permissions bind. For root, that is a script in `folder` that gives up the right to ignore them. */
export async function obedientElectron(folder: string): Promise<string> {
  const electron = await electronPath();
  if (!isRoot) return electron;
  const script = join(folder, 'electron');
  const rights = '-dac_override,-dac_read_search';
  const command = `setpriv --bounding-set=${rights} --inh-caps=${rights} '${electron}'`;
  writeFileSync(script, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o700 });
  return script;
}

/** `env` is a function because there may be no display to name until this has started one. */
export async function launchElectron(
  args: string[],
  env: () => Record<string, string>,
  executable = electronPath(),
): Promise<ElectronApplication> {
  const app = await _electron.launch({
    executablePath: await executable,
    args: [...TEST_SWITCHES, ...args],
    env: env(),
    chromiumSandbox: !isRoot,
    // Playwright would otherwise pin the page to a light theme.
    colorScheme: null,
  });
  askAgainWhenLost(app);
  return app;
}

/**
 * V8's inspector sometimes loses an answer from a busy main process. So each outcome is kept there, and asking again
 * does not run the function twice.
 */
function askAgainWhenLost(app: ElectronApplication): void {
  const evaluate = app.evaluate.bind(app);
  let calls = 0;
  app.evaluate = async (work: unknown, arg?: unknown) => {
    const outcome = `globalThis.outcome${calls++}`;
    const once = new Function('electron', 'arg', `return (${outcome} ??= (async () => (${work})(electron, arg))())`);
    for (;;) {
      try {
        return await evaluate(once as () => never, arg);
      } catch (error) {
        if (!String(error).includes('garbage collected')) throw error;
      }
    }
  };
}
