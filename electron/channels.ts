// The IPC between the main process and the preload.
import type { Command, Desktop, EngineState } from '../core/api/shell.ts';
import type { Status } from '../core/api/status.ts';

export const CALL_ENGINE = 'dowser:engine';
export const CALL_DESKTOP = 'dowser:desktop';

/** Electron would wrap a thrown error's message in words of its own. */
export type Reply = { value: unknown } | { error: string };

export interface WindowEvents {
  status: Status;
  engine: EngineState;
  command: Command;
}

export type DesktopAction = keyof Desktop;
