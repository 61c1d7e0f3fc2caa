import { rmSync } from 'node:fs';
import buildNode from './build-node.js';

rmSync(new URL('../dist', import.meta.url), { recursive: true, force: true });
await buildNode();
