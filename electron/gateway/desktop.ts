import { type BrowserWindow, clipboard, shell } from 'electron';
import type { Desktop } from '../../core/api/shell.ts';
import { Hits } from '../opening/hits.ts';
import { openLink, showLogs } from '../opening/outside.ts';
import { signIn } from '../sites/sign-in.ts';
import { pickExportFile, pickFiles, pickFolders, suggestedFolders } from '../system/dialogs.ts';
import type { AppServices } from './gateway.ts';

const MACOS_ACCESS_SETTINGS = 'x-apple.systempreferences:com.apple.preference.security?Privacy_FilesAndFolders';

/** The desktop's actions, as one window asks for them. */
export function desktopFor(window: BrowserWindow, { data, engine, windows, preferences, sites }: AppServices): Desktop {
  const hits = new Hits(engine);
  return {
    open: (location) => hits.open(location),
    reveal: (location) => hits.reveal(location),
    startDrag: (location) => hits.drag(location, window.webContents),
    openLink,
    copy: async (text) => clipboard.writeText(text),

    pickFolders: () => pickFolders(window),
    pickFiles: (kind) => pickFiles(window, kind),
    suggestedFolders: async () => suggestedFolders(),
    async exportTo(request) {
      const path = await pickExportFile(window, request);
      if (path) await (await engine.services()).exportTo(request, path);
      return path;
    },

    async signIn(id) {
      const { sources } = await engine.call('status', undefined);
      await signIn(
        sites,
        sources.find((source) => source.id === id),
      );
      await engine.call('update', { source: id, retry: true });
    },
    signOut: (id) => sites.forget(id),
    signedIn: async () => sites.signedIn(),

    shortcutState: () => preferences.shortcutState(),
    hideLauncher: async () => windows.hideLauncher(),
    showInMainWindow: async (command) => windows.showMain(command),
    restartEngine: async () => engine.restart(),
    showLogs: () => showLogs(data),
    async openAccessSettings() {
      if (process.platform === 'darwin') await shell.openExternal(MACOS_ACCESS_SETTINGS);
    },
  };
}
