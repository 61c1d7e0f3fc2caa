import { expect, test } from 'vitest';
import { readArguments } from './arguments.ts';

test.each([
  [[], { show: 'window' }],
  [['--no-sandbox', '--ozone-platform=x11', '-psn_0_1234'], { show: 'window' }],
  [['--hidden', '--data=/d'], { show: 'nothing', data: '/d' }],
  [['--data', '/my data'], { show: 'window', data: '/my data' }],
  [['--open'], { show: 'launcher' }],
  [['--open=tax --help a=b'], { show: 'launcher', query: 'tax --help a=b' }],
])('%j starts the app', (args, launch) => {
  expect(readArguments(args)).toEqual(launch);
});

test.each([[['search', 'tax', '--json']], [['--data', '/d', 'status']], [['--help']], [['serach']]])(
  '%j is a command',
  (args) => {
    expect(readArguments(['--no-sandbox', ...args])).toEqual({ command: args });
  },
);
