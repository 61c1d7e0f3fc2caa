import { parseArgs } from 'node:util';

/** How the app was asked to start. A second start passes this on to the first. */
export interface Launch {
  show: 'window' | 'launcher' | 'nothing';
  query?: string;
  data?: string;
}

const ASKS_THE_COMMAND = new Set(['--help', '-h', '--version', '-V']);

/** Switches alone start the app, since Chromium has hundreds of its own. Any other word makes it a command. */
export function readArguments(args: string[]): Launch | { command: string[] } {
  const { values, positionals } = parseArgs({ args, options: { data: { type: 'string' } }, strict: false });
  if (positionals.length > 0 || args.some((arg) => ASKS_THE_COMMAND.has(arg))) {
    // Root cannot start the executable without this switch of Chromium's.
    return { command: args.filter((arg) => arg !== '--no-sandbox') };
  }
  const text = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);
  const show = values.open !== undefined ? 'launcher' : values.hidden ? 'nothing' : 'window';
  return { show, query: text(values.open), data: text(values.data) };
}
