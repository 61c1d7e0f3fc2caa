// Runs in the window's sandbox, and is all that the page can reach. The main process checks every call.
import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Command, Desktop, EngineState, Shell } from '../core/api/shell.ts';
import { CALL_DESKTOP, CALL_ENGINE, type DesktopAction, type Reply, type WindowEvents } from './channels.ts';

async function invoke(channel: string, name: string, input: unknown): Promise<unknown> {
  const reply: Reply = await ipcRenderer.invoke(channel, name, input);
  if ('error' in reply) throw new Error(reply.error);
  return reply.value;
}

function action<Name extends DesktopAction>(name: Name): Desktop[Name] {
  return ((input: unknown) => invoke(CALL_DESKTOP, name, input)) as Desktop[Name];
}

/** The listener never sees Electron's event, which would hand the page `ipcRenderer`. */
function listen<Name extends keyof WindowEvents>(
  name: Name,
  listener: (value: WindowEvents[Name]) => void,
): () => void {
  const forward = (_event: unknown, value: WindowEvents[Name]): void => listener(value);
  ipcRenderer.on(name, forward);
  return () => void ipcRenderer.off(name, forward);
}

let engine: EngineState = { state: 'running' };
listen('engine', (state) => {
  engine = state;
});

const unheard: Command[] = [];
listen('command', (command) => {
  if (ipcRenderer.listenerCount('command') === 1) unheard.push(command);
});

const shell: Shell = {
  platform: process.platform as Shell['platform'],
  call: ((method: string, input: unknown) => invoke(CALL_ENGINE, method, input)) as Shell['call'],
  pathOf: (file) => webUtils.getPathForFile(file),
  onStatus: (listener) => listen('status', listener),
  onEngine(listener) {
    listener(engine);
    return listen('engine', listener);
  },
  onCommand(listener) {
    for (const command of unheard.splice(0)) listener(command);
    return listen('command', listener);
  },
  open: action('open'),
  reveal: action('reveal'),
  openLink: action('openLink'),
  copy: action('copy'),
  startDrag: action('startDrag'),
  pickFolders: action('pickFolders'),
  pickFiles: action('pickFiles'),
  suggestedFolders: action('suggestedFolders'),
  exportTo: action('exportTo'),
  signIn: action('signIn'),
  signOut: action('signOut'),
  signedIn: action('signedIn'),
  shortcutState: action('shortcutState'),
  hideLauncher: action('hideLauncher'),
  showInMainWindow: action('showInMainWindow'),
  restartEngine: action('restartEngine'),
  showLogs: action('showLogs'),
  openAccessSettings: action('openAccessSettings'),
};

contextBridge.exposeInMainWorld('dowser', shell);
