// `npm run dev`: the window reloads in place as it is edited, and the app restarts when its Node side changes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { hasDisplay } from './setup/display.js';
import { electronEnv, electronFlags, ensureElectron } from './setup/electron.js';
import { ensurePackages } from './setup/packages.js';
import { fail, root, say } from './setup/run.js';
import { ensureSystem } from './setup/system.js';

const QUIET_MS = 200;

if (!hasDisplay()) fail('`npm run dev` opens a window, and there is no display.');
ensurePackages();
const electron = ensureElectron().path;
ensureSystem(electron);
const { watch } = await import('chokidar');
const { createServer } = await import('vite');
const { default: buildNode, NODE_FOLDERS } = await import('./build-node.js');

const vite = await createServer({ configFile: join(root, 'vite.config.js'), server: { host: '127.0.0.1' } });
await vite.listen();
const env = electronEnv({ DOWSER_DEV_SERVER: vite.resolvedUrls?.local[0] ?? fail('Vite is not listening.') });

/** @type {import('node:child_process').ChildProcess | undefined} */
let app;
let restarted = Promise.resolve();
/** @type {NodeJS.Timeout | undefined} */
let timer;

/** @type {() => Promise<void>} */
async function restart() {
  try {
    await buildNode();
  } catch (error) {
    return say(`the build failed: ${error}`);
  }
  if (app) {
    say('restarting');
    app.removeAllListeners('exit').kill();
    await once(app, 'exit');
  }
  app = spawn(electron, [root, ...electronFlags, ...process.argv.slice(2)], { stdio: 'inherit', env });
  app.on('exit', (code) => process.exit(code ?? 1));
}

process.on('SIGTERM', () => process.exit()).on('exit', () => app?.kill());
// The watcher starts by announcing every file, which makes the first build.
watch(NODE_FOLDERS).on('all', () => {
  clearTimeout(timer);
  timer = setTimeout(() => (restarted = restarted.then(restart)), QUIET_MS);
});
