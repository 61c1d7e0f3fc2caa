// `npm test`: installs what is missing, then runs every check, the quick ones first.
// With --packages it tests the installable packages instead, which takes minutes.
import { hasDisplay } from './setup/display.js';
import { ensureElectron } from './setup/electron.js';
import { ensurePackages } from './setup/packages.js';
import { npm } from './setup/run.js';
import { ensureSystem } from './setup/system.js';

ensurePackages();
/** @type {('Xvfb' | 'chromium')[]} */
const programs = [];
if (!hasDisplay()) programs.push('Xvfb');
if (!process.env.CHROMIUM) programs.push('chromium');
ensureSystem(ensureElectron().path, programs);

if (process.argv.includes('--packages')) npm('exec', '--', 'playwright', 'test', '--project=packages', '--workers=1');
else for (const step of ['lint', 'typecheck', 'build', 'test:unit', 'test:e2e']) npm('run', step);
