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

/** `env` is a function because there may be no display to name until this has started one. */
export async function launchElectron(args: string[], env: () => Record<string, string>): Promise<ElectronApplication> {
  return _electron.launch({
    executablePath: await electronPath(),
    args: [...TEST_SWITCHES, ...args],
    env: env(),
    chromiumSandbox: !isRoot,
    // Playwright would otherwise pin the page to a light theme.
    colorScheme: null,
  });
}
