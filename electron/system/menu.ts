import { app, type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import type { Command } from '../../core/api/shell.ts';
import { showLogs } from '../opening/outside.ts';
import type { Windows } from '../windows/windows.ts';

type Items = MenuItemConstructorOptions[];

const line = { type: 'separator' } as const;
const isMac = process.platform === 'darwin';

export function installMenu(windows: Windows, data: string): void {
  function item(label: string, accelerator: string, command: Command): MenuItemConstructorOptions {
    return { label, accelerator, click: () => windows.showMain(command) };
  }

  const settings = item(isMac ? 'Settings…' : 'Settings', 'CommandOrControl+,', { name: 'show', view: 'settings' });
  const hiding: Items = [{ role: 'hide' }, { role: 'hideOthers' }, { role: 'unhide' }];
  const macApp: Items = [{ role: 'about' }, line, settings, line, { role: 'services' }, line, ...hiding, line];
  const quit: Items = [{ role: 'quit', accelerator: 'CommandOrControl+Q' }];
  const file: Items = [
    item('Add Folder…', 'CommandOrControl+O', { name: 'add-folder' }),
    item('Add Website…', 'CommandOrControl+Shift+O', { name: 'add-site' }),
    line,
    ...(isMac ? [] : [settings, line]),
    { role: 'close' },
    ...(isMac ? [] : quit),
  ];
  const view: Items = [
    item('Find', 'CommandOrControl+F', { name: 'search' }),
    line,
    item('Search', 'CommandOrControl+1', { name: 'show', view: 'search' }),
    item('Sources', 'CommandOrControl+2', { name: 'show', view: 'sources' }),
    item('Index', 'CommandOrControl+3', { name: 'show', view: 'index' }),
    line,
    { role: 'resetZoom' },
    { role: 'zoomIn', accelerator: 'CommandOrControl+=' },
    { role: 'zoomOut' },
    { role: 'togglefullscreen' },
    ...(app.isPackaged ? [] : ([line, { role: 'reload' }, { role: 'toggleDevTools' }] as Items)),
  ];
  const help: Items = [
    item('Keys and Search Syntax', 'F1', { name: 'help' }),
    { label: 'Show Logs', click: () => showLogs(data).catch(console.error) },
    ...(isMac ? [] : ([line, { role: 'about' }] as Items)),
  ];

  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ label: app.name, submenu: [...macApp, ...quit] }] : []),
      { label: '&File', submenu: file },
      { role: 'editMenu' },
      { label: '&View', submenu: view },
      ...(isMac ? ([{ role: 'windowMenu' }] as Items) : []),
      { role: 'help', label: '&Help', submenu: help },
    ]),
  );
}

/** Electron has no context menu of its own, not even for a text box. */
export function addEditMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, { isEditable, selectionText, editFlags }) => {
    const copy: Items = [{ role: 'copy', enabled: editFlags.canCopy }];
    const editing: Items = [
      { role: 'cut', enabled: editFlags.canCut },
      ...copy,
      { role: 'paste' },
      { role: 'selectAll' },
    ];
    if (isEditable || selectionText) Menu.buildFromTemplate(isEditable ? editing : copy).popup({ window });
  });
}
