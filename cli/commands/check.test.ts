import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { spoilLeaves } from '../../core/engine/testing/spoil.ts';
import { folderWith, user } from '../testing/command.ts';

it('rebuilds a store that kills the process which reads it', async () => {
  const folder = folderWith({ 'a.txt': 'kookaburra' });
  const dowser = user();
  await dowser.ok('add', folder);
  spoilLeaves(dowser.data);
  expect(await dowser.run('check')).toMatchObject({
    code: 0,
    stdout: 'The index is sound.\n',
    stderr: expect.stringContaining('too damaged to read'),
  });
  expect(await dowser.found('kookaburra')).toEqual([join(folder, 'a.txt')]);
});

it('fails, and names the mend once, when a segment has changed', async () => {
  const dowser = user();
  await dowser.ok('add', folderWith({ 'a.txt': 'kookaburra' }));
  const index = join(dowser.data, 'index');
  const [name] = readdirSync(index).filter((file) => file.endsWith('.mdb'));
  const path = join(index, name);
  writeFileSync(path, readFileSync(path, 'latin1').replaceAll('textBytes', 'textBytez'), 'latin1');
  const { code, stderr } = await dowser.run('check');
  expect([code, stderr.match(/check --rebuild/g)]).toEqual([1, ['check --rebuild']]);
});
