import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tree } from '../../folders/testing/tree.ts';
import { entryOf } from '../../folders/walk.ts';
import { writeStamp } from './stamps.ts';
import { survey } from './survey.ts';

// Mounting needs root, so the index is told what the folder used to be.
test.each([
  ['mount', []],
  ['folder', ['usb/a.txt']],
])('in an empty folder that was a %s, what has vanished is %j', async (kind, expected) => {
  const root = tree({ 'usb/': '' });
  const source = { id: 1, kind: 'folder', location: root, options: {} };
  const folder = entryOf(join(root, 'usb'), lstatSync(join(root, 'usb')));
  const items = [
    { ...folder, kind },
    { ...folder, kind: 'file', path: join(root, 'usb/a.txt') },
  ].map((entry, id) => ({ location: entry.path, id, source: 1, stamp: writeStamp(entry, source) }));
  const records = { item: () => undefined, items: () => items };
  const { vanished } = await survey({ source, rules: { root }, records, request: { mode: 'update' } });
  expect(vanished.map(({ location }) => location)).toEqual(expected.map((name) => join(root, name)));
});
