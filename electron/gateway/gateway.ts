// The only place where the main process listens to a window.
import { type BrowserWindow, type IpcMainInvokeEvent, ipcMain } from 'electron';
import type { Settings } from '../../core/api/requests.ts';
import { CALL_DESKTOP, CALL_ENGINE, type Reply } from '../channels.ts';
import type { EngineSupervisor } from '../engine/supervisor.ts';
import { isAppUrl } from '../security/protocol.ts';
import type { SiteSessions } from '../sites/sessions.ts';
import type { Preferences } from '../system/preferences.ts';
import type { Windows } from '../windows/windows.ts';

export interface AppServices {
  data: string;
  engine: EngineSupervisor;
  windows: Windows;
  preferences: Preferences;
  sites: SiteSessions;
}

type Handler = (name: unknown, input: unknown, window: BrowserWindow) => Promise<unknown>;

export function openGateway(services: AppServices): void {
  const { engine, windows, preferences } = services;

  /** Only the top frame of one of the app's own windows, showing the app's own page, gets an answer. */
  function senderOf({ sender, senderFrame }: IpcMainInvokeEvent): BrowserWindow | undefined {
    return senderFrame === sender.mainFrame && isAppUrl(senderFrame.url) ? windows.holding(sender) : undefined;
  }

  function handle(channel: string, handler: Handler): void {
    ipcMain.handle(channel, async (event, name, input): Promise<Reply> => {
      const window = senderOf(event);
      if (!window) return { error: 'This page is not part of Dowser.' };
      try {
        return { value: await handler(name, input, window) };
      } catch (error) {
        return { error: (error as Error).message };
      }
    });
  }

  // The engine's process checks these against the contract.
  handle(CALL_ENGINE, async (method, input) => {
    const result = await (await engine.services()).call(method, input);
    if (method === 'settings' || method === 'changeSettings') await preferences.apply(result as Settings);
    return result;
  });

  handle(CALL_DESKTOP, async (name, input, window) => {
    // Loaded at first use, since zod would slow the start.
    const [{ checkInput }, { desktopFor }] = await Promise.all([import('./inputs.ts'), import('./desktop.ts')]);
    const checked = checkInput(name, input);
    return (desktopFor(window, services)[checked.name] as (input: unknown) => Promise<unknown>)(checked.input);
  });
}
