import { styleText } from 'node:util';
import { oneLine } from './text.ts';

type Style = Parameters<typeof styleText>[0];

function ignore(): void {}

/** Writes to standard output. Waiting for it gives a slow reader time, and throws EPIPE once the reader has gone. */
export function print(text: string): Promise<void> {
  if (!process.stdout.listeners('error').includes(ignore)) process.stdout.on('error', ignore);
  return new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve())));
}

export function printLines(lines: string[]): Promise<void> {
  return print(lines.map((line) => `${line}\n`).join(''));
}

/** Says something on standard error, where nobody has to be listening. */
export function tell(line: string): void {
  if (!process.stderr.listeners('error').includes(ignore)) process.stderr.on('error', ignore);
  process.stderr.write(`${oneLine(line)}\n`);
}

let lastNotice: string | undefined;

/** Tells something about the index once, though both the engine and its status may bring it. */
export function notify(notice: string): void {
  if (notice !== lastNotice) tell(notice);
  lastNotice = notice;
}

/** One safe line for standard output, in colour where that is a terminal and NO_COLOR is not set. */
export function styled(style: Style, text: string): string {
  const coloured = process.stdout.isTTY && process.stdout.hasColors();
  return coloured ? styleText(style, oneLine(text), { validateStream: false }) : oneLine(text);
}
