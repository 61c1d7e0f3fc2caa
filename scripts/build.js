// Builds everything into dist: the command, the engine, Electron's main process and preload, and the window.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePackages } from './setup/packages.js';
import { root } from './setup/run.js';

ensurePackages();
const { default: buildNode } = await import('./build-node.js');
const { default: precompile } = await import('./precompile.js');
const { build: buildWindow } = await import('vite');

const configFile = join(root, 'vite.config.js');
rmSync(join(root, 'dist'), { recursive: true, force: true });
await Promise.all([buildNode().then(precompile), buildWindow({ configFile, logLevel: 'warn' })]);
