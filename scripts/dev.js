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
const { context } = await import('esbuild');
const { createServer } = await import('vite');
const { nodeBuilds } = await import('./build-node.js');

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
  if (app) {
    say('restarting');
    app.removeAllListeners('exit').kill();
    await once(app, 'exit');
  }
  app = spawn(electron, [root, ...electronFlags, ...process.argv.slice(2)], { stdio: 'inherit', env });
  app.on('exit', (code) => process.exit(code ?? 1));
}

const builds = nodeBuilds();
/** The builds that have finished without errors. The app needs them all. */
const done = new Set();

/** @type {import('esbuild').Plugin} */
const restartOnBuild = {
  name: 'restart',
  setup(build) {
    build.onStart(() => {
      clearTimeout(timer);
      done.delete(build);
    });
    build.onEnd(({ errors }) => {
      if (errors.length === 0) done.add(build);
      if (done.size === builds.length) timer = setTimeout(() => (restarted = restarted.then(restart)), QUIET_MS);
    });
  },
};

process.on('SIGTERM', () => process.exit()).on('exit', () => app?.kill());
for (const options of builds)
  await (await context({ ...options, plugins: [...(options.plugins ?? []), restartOnBuild] })).watch();
