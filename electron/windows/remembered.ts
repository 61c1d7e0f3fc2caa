// What the app needs before the engine is up. Losing it costs only a window's place, so any failure is let go.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Rectangle } from 'electron';
import type { Settings } from '../../core/api/requests.ts';
import { profileFile } from '../paths.ts';

interface Remembered {
  bounds?: Rectangle;
  maximized?: boolean;
  theme?: Settings['theme'];
}

const FILE = 'window.json';
/** How much of a window must be on a screen for the user to get hold of it. */
const GRIP = 100;

export function recall(): Remembered {
  try {
    return { ...JSON.parse(readFileSync(profileFile(FILE), 'utf8')) };
  } catch {
    return {};
  }
}

export function remember(change: Remembered): void {
  try {
    writeFileSync(profileFile(FILE), JSON.stringify({ ...recall(), ...change }));
  } catch {}
}

/** The same bounds, unless the screen that they were on has gone. */
export function placeOnScreen(bounds: Rectangle | undefined, areas: Rectangle[]): Rectangle | undefined {
  if (!bounds) return undefined;
  const { x, y, width, height } = bounds;
  const reachable = (area: Rectangle): boolean =>
    x + width >= area.x + GRIP && x <= area.x + area.width - GRIP && y >= area.y && y <= area.y + area.height - GRIP;
  return areas.some(reachable) ? { x, y, width, height } : undefined;
}
