import { writeSync } from 'node:fs';
import { styleText } from 'node:util';
import { isDevice, STANDARD, type StandardStream } from './streams.ts';
import { oneLine } from './text.ts';

type Style = Parameters<typeof styleText>[0];

function ignore(): void {}

/** Once text has gone to a stream, no later text may overtake it. */
const streamed = new Set<StandardStream>();
let written = Promise.resolve();

/**
 * Node's stream would first load the whole network layer. It is needed only for a console on Windows, and to wait for
 * a full pipe that another program has made non-blocking.
 */
async function write(name: StandardStream, text: string): Promise<void> {
  let rest = Buffer.from(text);
  const needsStream = streamed.has(name) || (process.platform === 'win32' && isDevice(name));
  try {
    while (rest.length > 0 && !needsStream) rest = rest.subarray(writeSync(STANDARD[name], rest));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
  }
  if (rest.length === 0) return;
  if (!streamed.has(name)) process[name].on('error', ignore);
  streamed.add(name);
  await new Promise<void>((resolve, reject) =>
    process[name].write(rest, (error) => (error ? reject(error) : resolve())),
  );
}

/** Writes to standard output. Waiting for it gives a slow reader time, and throws EPIPE once the reader has gone. */
export function print(text: string): Promise<void> {
  return write('stdout', text);
}

export function printLines(lines: string[]): Promise<void> {
  return print(lines.map((line) => `${line}\n`).join(''));
}

/** Writes what nobody has to be listening to. */
export function offer(name: StandardStream, text: string): void {
  const writing = write(name, text).catch(ignore);
  written = written.then(() => writing);
}

export function tell(line: string): void {
  offer('stderr', `${oneLine(line)}\n`);
}

/** Resolves once all that was offered or told has left this process. */
export function allWritten(): Promise<void> {
  return written;
}

let lastNotice: string | undefined;

/** Tells something about the index once, though both the engine and its status may bring it. */
export function notify(notice: string): void {
  if (notice !== lastNotice) tell(notice);
  lastNotice = notice;
}

/** One safe line for standard output, in colour where that is a terminal and NO_COLOR is not set. */
export function styled(style: Style, text: string): string {
  const coloured = isDevice('stdout') && process.stdout.isTTY && process.stdout.hasColors();
  return coloured ? styleText(style, oneLine(text), { validateStream: false }) : oneLine(text);
}
