import { fstatSync } from 'node:fs';

export const STANDARD = { stdout: 1, stderr: 2 };
export type StandardStream = keyof typeof STANDARD;

const devices: Partial<Record<StandardStream, boolean>> = {};

/** False for a file or a pipe. Unlike `isTTY`, it is known without making the stream. */
export function isDevice(name: StandardStream): boolean {
  devices[name] ??= fstatSync(STANDARD[name]).isCharacterDevice();
  return devices[name];
}
