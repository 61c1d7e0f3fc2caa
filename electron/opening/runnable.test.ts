import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { hasRunnableName, wouldRun } from './runnable.ts';

test.each([
  ['Setup.EXE', 'linux', true],
  ['invoice.pdf.lnk', 'win32', true],
  ['run.bat. .', 'win32', true],
  ['index.js', 'win32', true],
  ['index.js', 'linux', false],
  ['tool.py', 'darwin', true],
  ['tool.py', 'linux', false],
  ['Calculator.app', 'darwin', true],
  ['game.desktop', 'linux', true],
  ['setup.exe.txt', 'win32', false],
  ['exe', 'win32', false],
])('%s on %s runs: %s', (name, platform, runs) => {
  expect(hasRunnableName(name, platform)).toBe(runs);
});

describe.skipIf(process.platform === 'win32')('files', () => {
  const folder = mkdtempSync(join(tmpdir(), 'dowser-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  test.each([
    ['deploy', 0o755, 'echo hello', true],
    ['notes.txt', 0o755, '#!/bin/sh\n', true],
    ['photo.jpg', 0o700, '\x7fELF', true],
    ['from a memory stick.pdf', 0o777, '%PDF-1.7', false],
    ['README', 0o644, '#!/bin/sh\n', false],
  ])('%s with mode %i', async (name, mode, content, runs) => {
    writeFileSync(join(folder, name), content, { mode });
    expect(await wouldRun(join(folder, name))).toBe(runs);
  });

  test('a link is judged by what it points to', async () => {
    writeFileSync(join(folder, 'install.sh'), 'echo hello');
    symlinkSync('install.sh', join(folder, 'letter.txt'));
    expect(await wouldRun(join(folder, 'letter.txt'))).toBe(true);
  });

  test('a folder opens', async () => {
    mkdirSync(join(folder, 'projects'));
    expect(await wouldRun(join(folder, 'projects'))).toBe(false);
  });
});
