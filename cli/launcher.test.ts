// The executable as `npm run build` left it.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { commandWord } from './launching.ts';
import { DOWSER, folderWith } from './testing/command.ts';

const LAUNCHER = DOWSER.replace(/js$/, 'cjs');

it('has caches that this Node accepts', () => {
  const check = `const { load, tuneForOneSearch } = require(process.argv[1]);
    for (const name of ['plain-search', 'search', 'update']) console.log(load(name).script.cachedDataRejected);
    tuneForOneSearch();
    for (const name of ['snowball-stemmers', 'orama-stemmers-german']) console.log(load(name).script.cachedDataRejected);`;
  const output = execFileSync(process.execPath, ['-e', check, LAUNCHER], { encoding: 'utf8' });
  expect(output).toBe('false\n'.repeat(5));
});

it('does from the precompiled script what needs workers, other libraries and a repair', () => {
  const data = folderWith();
  const cwd = folderWith({
    'a.txt': 'Die Häuser der Stadt sind nicht von dem Berg zu sehen.',
    'c.txt': 'Els arbres del bosc són més alts que aquest, però les flors també.',
  });
  const dowser = (...args: string[]) =>
    spawnSync(process.execPath, [LAUNCHER, ...args], {
      cwd,
      encoding: 'utf8',
      env: { ...process.env, DOWSER_DATA: data },
    });
  expect(dowser('add', '.').status).toBe(0);
  writeFileSync(join(cwd, 'b.txt'), 'The geese flew south.');
  expect(dowser('update').status).toBe(0);
  expect(dowser('search', '--locations', 'haus')).toMatchObject({ stdout: `${join(cwd, 'a.txt')}\n`, stderr: '' });
  expect(dowser('search', '--locations', '--literal', 'flor').stdout).toBe(`${join(cwd, 'c.txt')}\n`);
  expect(dowser('search', 'where did the goose fly?').stdout).toContain('geese flew');
  expect(dowser('search', '--wrong').status).toBe(2);
  expect(dowser('search', 'absent')).toMatchObject({ status: 0, stderr: expect.stringMatching(/^0 results.*\n$/) });
  expect(dowser('search', '--help').stdout).toContain('--data');
  expect(dowser('show', 'search')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^.*not in the index.*\n$/),
  });

  const store = readdirSync(join(data, 'index')).find((name) => name.endsWith('.mdb'));
  truncateSync(join(data, 'index', store), 100);
  expect(dowser('search', 'geese')).toMatchObject({ status: 0, stdout: expect.stringContaining('b.txt') });
});

it.each([
  ['search serve', 'search'],
  ['--data search add', 'add'],
  ['--data=folder search', 'search'],
  ['serve --source search', 'serve'],
])('takes the command of "%s" to be %s', (line, command) => {
  expect(commandWord(line.split(' '))).toBe(command);
});

it('ends quietly when nobody reads its help', async () => {
  const child = spawn(process.execPath, [LAUNCHER, 'search', '--help']);
  child.stdout.destroy();
  const [complaint, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ complaint, code }).toEqual({ complaint: '', code: 0 });
});

it('prints everything, in order, into a pipe that is full and does not block', async () => {
  const data = folderWith();
  const records = Array.from({ length: 3000 }, (_, id) => JSON.stringify({ id, text: `${'long '.repeat(40)}well` }));
  const cwd = folderWith({ 'wells.jsonl': records.join('\n') });
  const words = [LAUNCHER, '--data', data];
  execFileSync(process.execPath, [...words, 'add', '--records', 'wells.jsonl'], { cwd, stdio: 'ignore' });
  // Node makes a socket non-blocking when it opens a stream on it, as a program that shares the pipe might.
  const unblocked = 'data:text/javascript,import { Socket } from "node:net"; new Socket({ fd: 1, readable: false })';
  const child = spawn(process.execPath, ['--import', unblocked, ...words, 'search', '--limit', '3000', 'well']);
  await once(child.stdout, 'readable');
  await sleep(100);
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect(output.match(/^\d+(?=\. )/gm).map(Number)).toEqual(records.map((_, at) => at + 1));
  expect(code).toBe(0);
});
