// `npm run package`: this system's installers, in release/. With --folder, the unpacked app and an archive of it,
// which need no tool to be downloaded.
import { join } from 'node:path';
import { ensureElectron } from './setup/electron.js';
import { ensurePackages } from './setup/packages.js';
import { npm, readJson, root, run, say } from './setup/run.js';

const folderOnly = process.argv.includes('--folder');
/** The .deb format needs one. Without this, electron-builder takes it from a git remote on GitHub. */
const homepage = process.env.DOWSER_HOMEPAGE;

ensurePackages();
const electron = ensureElectron();
npm('run', 'build');
const { build } = await import('electron-builder');
await build({
  projectDir: root,
  dir: folderOnly,
  publish: 'never',
  config: {
    electronDist: electron.folder,
    electronVersion: electron.version,
    extraMetadata: homepage ? { homepage } : {},
  },
});

if (folderOnly && process.platform === 'linux') {
  const name = `dowser-${readJson('package.json').version}-linux-${process.arch}`;
  const unpacked = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
  const owner = ['--owner=0', '--group=0'];
  const renamed = `--transform=s,^${unpacked},${name},`;
  run('tar', ['--create', '--gzip', '--file', `${name}.tar.gz`, ...owner, renamed, unpacked], {
    cwd: join(root, 'release'),
  });
  say(`made release/${name}.tar.gz`);
}
