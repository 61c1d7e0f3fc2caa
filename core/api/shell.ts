// What the desktop app gives its window as `window.dowser`. In a browser there is no such object.
import type { Api, MethodName } from './contract.ts';
import type { SearchRequest } from './requests.ts';
import type { Status } from './status.ts';

/** `restarting` follows a crash and ends by itself; `failed` lasts until `restartEngine`. */
export type EngineState = { state: 'running' } | { state: 'restarting' | 'failed'; message: string };

export type View = 'search' | 'sources' | 'index' | 'settings';

/** What a menu, the tray, the global shortcut or `dowser open` asks a window to do. */
export type Command =
  | { name: 'show'; view: View }
  /** Show the search, focus the box and select its text; with `query`, put that in the box first. */
  | { name: 'search'; query?: string }
  | { name: 'add-folder' | 'add-site' | 'help' };

export interface ShortcutState {
  accelerator: string;
  /** `taken`: another program has it, or the desktop allows none. `invalid`: not a key combination. */
  state: 'active' | 'off' | 'taken' | 'invalid';
}

export interface SuggestedFolder {
  name: 'Documents' | 'Desktop' | 'Downloads';
  path: string;
}

export type FileKind = 'any' | 'records' | 'links' | 'ocr-language';

export type ExportRequest =
  | { what: 'documents' | 'words' | 'index' | 'links' }
  | { what: 'results'; format: 'json' | 'csv'; search: SearchRequest };

/** What only the desktop can do. A failure rejects with an Error whose message is fit to show. */
export interface Desktop {
  /** Opens an indexed file or page. A program or script is shown in its folder instead, as `revealed` says. */
  open(location: string): Promise<'opened' | 'revealed'>;
  /** Shows an indexed file in its folder; for a member of an archive or mailbox, shows the container. */
  reveal(location: string): Promise<void>;
  /** Opens an http or https address in the browser. */
  openLink(url: string): Promise<void>;
  copy(text: string): Promise<void>;
  /** Drags an indexed file out of the window. Call it from `dragstart`, after `preventDefault()`. */
  startDrag(location: string): Promise<void>;

  /** Empty when the user cancels, like `pickFiles`. */
  pickFolders(): Promise<string[]>;
  pickFiles(kind: FileKind): Promise<string[]>;
  /** Those of the usual folders that exist. */
  suggestedFolders(): Promise<SuggestedFolder[]>;
  /** Asks where to save, then writes. Gives the path, or null when the user cancels. */
  exportTo(request: ExportRequest): Promise<string | null>;

  /** Opens the site in a window of its own. Resolves when the user has closed it and a new crawl has started. */
  signIn(source: number): Promise<void>;
  signOut(source: number): Promise<void>;
  /** The ids of the sources that have a session. */
  signedIn(): Promise<number[]>;

  /** Current as soon as `changeSettings` has resolved. */
  shortcutState(): Promise<ShortcutState>;
  hideLauncher(): Promise<void>;
  /** Hides the launcher, brings up the main window and sends it the command. */
  showInMainWindow(command: Command): Promise<void>;
  restartEngine(): Promise<void>;
  showLogs(): Promise<void>;
  /** Opens the macOS page that grants access to folders. Other systems have none. */
  openAccessSettings(): Promise<void>;
}

type Unsubscribe = () => void;

export interface Shell extends Desktop {
  platform: 'linux' | 'darwin' | 'win32';
  /** Calls a method of the contract. While the engine starts or restarts, the call waits for it. */
  call<Name extends MethodName>(method: Name, input: Parameters<Api[Name]>[0]): ReturnType<Api[Name]>;
  /** The path of a dropped file or folder. */
  pathOf(file: File): string;
  /** Changes only: `call('status')` gives the present one. A hidden window hears the latest when it is shown. */
  onStatus(listener: (status: Status) => void): Unsubscribe;
  /** Called at once with the present state, then on each change. */
  onEngine(listener: (engine: EngineState) => void): Unsubscribe;
  /** Commands sent before anyone listened go to the first listener. */
  onCommand(listener: (command: Command) => void): Unsubscribe;
}

declare global {
  interface Window {
    dowser?: Shell;
  }
}
