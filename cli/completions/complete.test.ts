import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { DOWSER, folderWith, user } from '../testing/command.ts';

const folder = folderWith({ 'my notes/a.txt': 'a' });
const dowser = user();
let script: string;
beforeAll(async () => {
  await dowser.ok('add', join(folder, 'my notes'));
  script = await dowser.ok('completions', 'bash');
});

it.skipIf(process.platform === 'win32').for([
  [['co'], ['compact', 'completions']],
  [
    ['search', 'cat', '--l'],
    ['--limit', '--literal', '--locations'],
  ],
  [
    ['search', '--rank', 'b'],
    ['best', 'bm25'],
  ],
  [['--data', 'search', 'export', 'w'], ['words']],
  [
    ['batch', '-c'],
    ['-crawl', '-counts'],
  ],
  [['remove', ''], [join(folder, 'my\\ notes')]],
  [['add', ''], []],
])('completes %j in bash', ([words, expected]) => {
  const typing = `dowser() { "$NODE" "$DOWSER" "$@"; }; COMP_WORDS=(dowser "$@"); COMP_CWORD=$#; _dowser; printf '%s\\n' "\${COMPREPLY[@]}"`;
  const env = { PATH: process.env.PATH, NODE: process.execPath, DOWSER, DOWSER_DATA: dowser.data };
  const output = execFileSync('bash', ['--norc', '-c', script + typing, 'bash', ...words], { env, encoding: 'utf8' });
  expect(output.split('\n').filter(Boolean)).toEqual(expected);
});
