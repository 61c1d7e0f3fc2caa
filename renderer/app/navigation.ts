// Where the window is, and the ways to send it somewhere else.
import type { Command, View } from '../../core/api/shell.ts';
import { desktop, isLauncher } from '../connection/connection.ts';
import { pickFolders } from '../sources/add.ts';
import { createStore } from '../ui/store.ts';
import { attempt } from '../ui/toast.ts';

export type DialogName = 'help' | 'access' | 'add-site' | 'add-path' | 'add-links' | 'add-records';

export const view = createStore<View>('search');
export const dialog = createStore<DialogName | undefined>(undefined);
export const query = createStore('');

/** Each new value asks the search box to take the focus. */
export const boxFocus = createStore({ selectText: false });

export function focusBox(): void {
  boxFocus.set({ selectText: false });
}

export function searchFor(text: string): void {
  query.set(text);
  view.set('search');
  focusBox();
}

/** The launcher only searches, and passes everything else on to the main window. */
export const perform = attempt((command: Command) => {
  if (isLauncher && command.name !== 'search') return desktop?.showInMainWindow(command);
  dialog.set(undefined);
  switch (command.name) {
    case 'show':
      return view.set(command.view);
    case 'search':
      query.set(command.query ?? query.get());
      view.set('search');
      return boxFocus.set({ selectText: true });
    case 'add-folder':
      return desktop ? pickFolders() : dialog.set('add-path');
    default:
      return dialog.set(command.name);
  }
});

export function followCommands(): void {
  desktop?.onCommand(perform);
}
