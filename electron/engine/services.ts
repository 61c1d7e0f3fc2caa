// What the main process and the engine's process ask of each other.
import type { ExportRequest } from '../../core/api/shell.ts';
import type { Status } from '../../core/api/status.ts';
import type { BrowserServices } from '../../core/crawl/host.ts';

export interface EngineServices {
  /** Resolves when the engine is open, and rejects with the reason if it cannot be. */
  ready(): Promise<void>;
  /** A method of the contract, with input that has not been checked. */
  call(method: unknown, input: unknown): Promise<unknown>;
  /** Writes a member of an archive or mailbox into a new folder under `parent`, and gives its path. */
  copyOut(location: string, parent: string): Promise<string>;
  exportTo(request: ExportRequest, path: string): Promise<void>;
  setOnBattery(onBattery: boolean): Promise<void>;
  close(): Promise<void>;
}

export interface MainServices extends BrowserServices {
  status(status: Status): void;
}

/** birpc gives up after a minute by default, and a crawl or an export takes as long as it takes. */
export const NO_TIMEOUT = -1;
